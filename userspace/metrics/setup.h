/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The conditions under which some runs were made, so that a change in them is seen. */
#ifndef METRICS_SETUP_H
#define METRICS_SETUP_H

#include "base/util.h"

#define SETUP_VALUE_BYTES 1024

enum setup_item {
	SETUP_DEVICE,
	SETUP_SIMULATED,
	SETUP_LINK,
	SETUP_TIGHTEST_LINK,
	SETUP_MPS,
	SETUP_MRRS,
	SETUP_TAG_POOL,
	SETUP_TAG_LIMIT,
	SETUP_KERNEL,
	SETUP_BUILD_ID,
	SETUP_WORKLOAD,
	SETUP_LOAD,
	SETUP_CGROUPS,
	SETUP_BENCHMARK,
	SETUP_COUNT,
};

struct setup_value {
	char first[SETUP_VALUE_BYTES]; /* empty if no run gave it */
	char other[SETUP_VALUE_BYTES]; /* empty unless the runs disagree */
};

/* All zeros is a set-up of which nothing is known. */
struct setup {
	struct setup_value item[SETUP_COUNT];
};

const char *setup_item_name(enum setup_item item);
/* Notes what one more run had. An empty value says nothing. */
void setup_note(struct setup *setup, enum setup_item item, const char *format, ...) __printf(3, 4);
bool setup_value_equal(const struct setup_value *a, const struct setup_value *b);

#endif /* METRICS_SETUP_H */
