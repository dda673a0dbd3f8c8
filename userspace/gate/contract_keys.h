/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The keys of a contract: where each belongs, when it is needed, and how its value is read. */
#ifndef GATE_CONTRACT_KEYS_H
#define GATE_CONTRACT_KEYS_H

#include "gate/contract.h"
#include "os/ini_keys.h"

/*
 * The offsets are in struct waiver for the section "waiver", else in struct contract.
 * A conditional key is needed if the workload has reads.
 */
extern const struct ini_key contract_keys[];

/* Stores @value in the field of @owner that @key names. */
int contract_key_set(const struct ini_key *key, void *owner, char *value, struct error *error);

#endif /* GATE_CONTRACT_KEYS_H */
