/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The tags that a read rate needs, against those that there are. A count of 0 is unknown. */
#ifndef INSPECT_TAG_BUDGET_H
#define INSPECT_TAG_BUDGET_H

#include "inspect/inspection.h"
#include "pcie/sizing.h"

/* Real cards have beaten the arithmetic by up to this share of their rate. */
#define TAG_BUDGET_CLOSE_SHARE 0.09

struct tag_budget {
	struct sizing terms;
	uint64_t usable_tags;

	/* Set by tag_budget_deploy(): */
	const struct inspection *inspection;
	const char *request_source; /* what decides the size of a request */
	uint64_t tags_at_least; /* usable, where it is not known whether there are more */
	struct sizing terms_at_mps; /* by the classic rule */
	double link_ceiling; /* for reads of that size, or NAN */
};

/*
 * Caps the request size and the tags, where they are set, by what the device has
 * negotiated, and otherwise takes them from it. Fails if the size stays unknown.
 */
int tag_budget_deploy(struct tag_budget *budget, const struct inspection *inspection,
		      bool capped_at_mps, struct error *error);
/* STATE_ON if the tags are too few for @terms. */
enum tristate tag_budget_undersized(const struct tag_budget *budget, struct sizing terms);
/* STATE_ON if the margin is too near zero for the arithmetic to decide. */
enum tristate tag_budget_is_close(const struct tag_budget *budget);

#endif /* INSPECT_TAG_BUDGET_H */
