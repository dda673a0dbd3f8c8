/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The terms that a prediction can change, as TERM=VALUE. */
#ifndef PREDICT_TERMS_H
#define PREDICT_TERMS_H

#include "pcie/link.h"

enum term {
	TERM_TAGS,
	TERM_TAG_LIMIT,
	TERM_REQUEST_SIZE,
	TERM_ROUND_TRIP,
	TERM_LINK,
	TERM_NPH, /* these three are in the order of enum credit */
	TERM_PH,
	TERM_PD,
	TERM_CREDIT_RETURN,
	TERM_ENGINE, /* these two are relative to the run */
	TERM_DESCRIPTORS,
	TERM_COUNT,
};

/* Counts, bytes and seconds. Unknown is NAN, and unlimited credits are INFINITY. */
struct terms {
	double value[TERM_COUNT]; /* for TERM_LINK, the link's capacity */
	struct link link;
};

/* All zeros changes nothing. */
struct change {
	unsigned int set; /* a bit for each term */
	struct terms to;
};

const char *term_name(enum term term);
/* As it would be typed after TERM=. */
struct formatted term_format(const struct terms *terms, enum term term);

void change_set(struct change *change, enum term term, double value);
void change_set_link(struct change *change, struct link link);
/* Adds "TERM=VALUE" to @change. */
int change_parse(struct change *change, const char *assignment, struct error *error);
struct terms change_apply(const struct change *change, struct terms terms);
/* Writes "tags=128 link=gen5x16", and returns @buffer. */
char *change_format(const struct change *change, char *buffer, size_t size);

#endif /* PREDICT_TERMS_H */
