/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads a contract. An error names the file, the line and the fix. */
#ifndef GATE_CONTRACT_FILE_H
#define GATE_CONTRACT_FILE_H

#include "gate/contract.h"

/* @file may be "-". */
int contract_file_read(const char *file, struct contract *contract, struct error *error);
/* For a device with no counter block, whose contract needs only a rate and a link. */
int contract_file_read_no_block(const char *file, struct contract *contract, struct error *error);

#endif /* GATE_CONTRACT_FILE_H */
