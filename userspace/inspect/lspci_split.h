/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Decides which function each value and hex row of a report belongs to. A value
 * gets an address only from a device line, from "lspci -s", or from an address just
 * before its label. In doubt it goes to a function of its own, with no address.
 */
#ifndef INSPECT_LSPCI_SPLIT_H
#define INSPECT_LSPCI_SPLIT_H

#include "host/config_space.h"
#include "inspect/lspci_phrases.h"

enum claim {
	CLAIM_NONE,
	CLAIM_REORDERED, /* none, but it may be more of the record before */
	CLAIM_MENTION, /* an address that is not yet known to head what follows */
	CLAIM_COMMAND,
	CLAIM_HEADER,
};

struct record {
	enum claim claim;
	bool has_address;
	bool is_selected; /* by lspci -s */
	bool has_class; /* so far, the words after the address could be a class */
	bool leads; /* its address came first on its line */
	struct address address;
	unsigned long as_line; /* its domain, read as a line number from grep -n */
	uint64_t line;
	uint64_t first_word;
	char name[sizeof(((struct function *)0)->name)];
	struct stated stated;
};

/* Set the first and zero the rest. It holds no pointer of its own, and may be copied. */
struct splitter {
	struct inventory *inventory;

	struct phrases phrases;
	struct record record;
	struct record earlier; /* held back, in case @record adds to it */
	struct config_dump dump; /* of @record */
	uint8_t row[CONFIG_ROW_BYTES];
	unsigned int row_number, row_wanted; /* bytes that the row still needs */
	uint64_t line;
	bool selects; /* the last word was lspci's -s */
	uint64_t command_word; /* where "lspci" last stood, from 1 */
	uint64_t value_line; /* of the last value */
	enum field value_field;
	uint32_t doubled; /* fields that stood twice running on one line */
};

int splitter_line(struct splitter *splitter, const char *text, uint64_t number,
		  struct error *error);
/* Lines are left out here: what follows may be of another function. */
int splitter_break(struct splitter *splitter, struct error *error);
int splitter_finish(struct splitter *splitter, struct error *error);

#endif /* INSPECT_LSPCI_SPLIT_H */
