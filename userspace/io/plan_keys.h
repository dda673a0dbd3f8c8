/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The keys of a plan, and how each one's value is read. */
#ifndef IO_PLAN_KEYS_H
#define IO_PLAN_KEYS_H

#include "gate/plan.h"

#define PLAN_MAX_KEYS 32

/* A plan while it is being read. */
struct plan_draft {
	struct plan plan;
	uint64_t version, adds_to_ps;
	char outcome[PLAN_ITEM_BYTES], negative_metric[PLAN_ITEM_BYTES];
	struct plan_list up, down;
	/* The lines on which each key, and the heading of its section, were seen; 0 if not. */
	unsigned int line[PLAN_MAX_KEYS], heading[PLAN_MAX_KEYS];
	const char *section; /* being read */
};

struct plan_key {
	const char *section, *name;
	int (*parse)(char *value, void *field, struct error *error);
	size_t offset; /* of its field in a draft */
	const char *example; /* NULL if the key is optional */
};

/* It ends with an empty entry. */
extern const struct plan_key plan_keys[];

/* The first key that fits; either may be NULL. */
const struct plan_key *plan_key_find(const char *section, const char *name);
int plan_key_set(const struct plan_key *key, struct plan_draft *draft, char *value,
		 struct error *error);

#endif /* IO_PLAN_KEYS_H */
