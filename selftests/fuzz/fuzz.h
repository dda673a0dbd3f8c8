/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the fuzz targets share. Each defines LLVMFuzzerTestOneInput(), and aborts on a fault. */
#ifndef FUZZ_FUZZ_H
#define FUZZ_FUZZ_H

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gate/verdict.h"
#include "print/document.h"
#include "print/json.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The name of a file that holds @data until the next call. */
const char *fuzz_file(const void *data, size_t size);
/* Returns whether @status is success; a failure must have left a message, which is wiped. */
bool fuzz_accepted(int status, struct error *error);
/* A stream that discards what is written. */
FILE *fuzz_sink(void);
/* Each prints to nowhere, and releases its argument. The JSON must be valid. */
void fuzz_print_json(struct json_object *object);
void fuzz_print_document(struct document *document);
/* Reaches the verdict and prints it in every format. */
void fuzz_judge(const struct contract *contract, const struct recording *recording,
		const struct sweep *sweep);

#endif /* FUZZ_FUZZ_H */
