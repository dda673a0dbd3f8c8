/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Finds values in lspci's text by the words around them, whatever the lines and
 * indentation. A phrase is listed only if no other register is printed like it, so
 * a value whose context was cut away stays unknown.
 */
#ifndef INSPECT_LSPCI_PHRASES_H
#define INSPECT_LSPCI_PHRASES_H

#include "inspect/lspci_words.h"
#include "pcie/inventory.h"

#define PHRASE_WORDS 8

enum field {
	FIELD_NONE,
	/* In the order in which lspci prints them: */
	FIELD_CONTROL,
	FIELD_SECONDARY_BUS,
	FIELD_EXPRESS,
	FIELD_VERSION,
	FIELD_TYPE,
	FIELD_MAX_MPS,
	FIELD_CAN_EXTEND_TAGS,
	FIELD_EXTENDED_TAGS,
	FIELD_MPS,
	FIELD_MRRS,
	FIELD_MAX_SPEED,
	FIELD_MAX_WIDTH,
	FIELD_SPEED,
	FIELD_MARKED_SLOW,
	FIELD_WIDTH,
	FIELD_MARKED_NARROW,
	/* Their place says nothing: */
	FIELD_UNORDERED,
	FIELD_CAN_COMPLETE_TEN_BIT = FIELD_UNORDERED,
	FIELD_CAN_REQUEST_TEN_BIT,
	FIELD_TEN_BIT_TAGS,
	FIELD_TARGET_SPEED,
	FIELD_FLIT,
	FIELD_RCB,
	FIELD_VF_ENABLE,
	FIELD_VF_TEN_BIT_TAGS,
	FIELD_VF_COUNT,
	FIELD_VF_OFFSET,
	FIELD_VF_STRIDE,
	FIELD_GAP,
	FIELD_VIRTUAL,
	FIELD_END,
	/* Details, which go to the function at hand and never start another: */
	FIELD_DETAILS,
	FIELD_RELAXED_ORDERING = FIELD_DETAILS,
	FIELD_ASPM,
	FIELD_REPORTS_LINK,
	FIELD_LINK_ACTIVE,
	FIELD_PRESENT,
	FIELD_REDIRECTS_REQUESTS,
	FIELD_REDIRECTS_COMPLETIONS,
	FIELD_CAN_COMPLETE_FOURTEEN_BIT,
	FIELD_FOURTEEN_BIT_TAGS,
	FIELD_RECEIVER_ERROR, /* and on, as in enum link_error */
	FIELD_BAD_TLP,
	FIELD_BAD_DLLP,
	FIELD_ROLLOVER,
	FIELD_TIMEOUT,
	/* The kernel's line: */
	FIELD_LOGGED,
	FIELD_LOGGED_SPEED,
	FIELD_LOGGED_WIDTH, /* of a limited path */
	FIELD_LOGGED_FULL_WIDTH, /* of one that is not */
	FIELD_LOGGED_MAX_SPEED,
	FIELD_LOGGED_MAX_WIDTH,
	FIELD_COUNT,
};

/* What the text says of one function. */
struct stated {
	uint32_t fields; /* a bit for each, but the details */
	unsigned int value[FIELD_COUNT];
	struct logged_link logged; /* its place alone */
};

struct statement {
	enum field field;
	unsigned int value;
};

/* The latest words. All zeros to start with. */
struct phrases {
	uint64_t count;
	uint64_t latest_keyword; /* the count when it came */
	struct word word[PHRASE_WORDS];
	bool spent[PHRASE_WORDS]; /* it has given its value */
};

/* Takes the next word. Returns the statement that it completes, or one of FIELD_NONE. */
struct statement phrases_push(struct phrases *phrases, const struct word *word);
/* The word pushed @back words ago, from 0. Its text is gone. */
const struct word *phrases_recall(const struct phrases *phrases, unsigned int back);

/* Fills in what @function does not know yet, and marks a conflict where it knows better. */
void stated_apply(const struct stated *stated, struct function *function);

#endif /* INSPECT_LSPCI_PHRASES_H */
