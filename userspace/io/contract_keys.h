/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The keys of a contract: where each belongs, when it is needed, and how its value is read. */
#ifndef IO_CONTRACT_KEYS_H
#define IO_CONTRACT_KEYS_H

#include "gate/contract.h"

#define CONTRACT_MAX_KEYS 32

enum key_need {
	KEY_OPTIONAL,
	KEY_REQUIRED,
	KEY_FOR_READS,
};

typedef int key_parse_fn(char *value, void *field, struct error *error);

struct contract_key {
	const char *section;
	const char *name;
	enum key_need need;
	key_parse_fn *parse;
	size_t offset; /* in struct waiver for the section "waiver", else in struct contract */
	const char *example;
};

/* Ends with an empty entry. */
extern const struct contract_key contract_keys[];

/* Stores @value in the field of @owner that @key names. */
int contract_key_set(const struct contract_key *key, void *owner, char *value, struct error *error);

#endif /* IO_CONTRACT_KEYS_H */
