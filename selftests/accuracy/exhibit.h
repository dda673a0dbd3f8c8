/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A trial as files: its contract, and what the block recorded. The gate gets nothing else. */
#ifndef ACCURACY_EXHIBIT_H
#define ACCURACY_EXHIBIT_H

#include <limits.h>

#include "trial.h"

/* Fewer than refdev records by default, to save time. */
#define EXHIBIT_WINDOWS 12

struct exhibit {
	char contract[PATH_MAX];
	char evidence[PATH_MAX];
	char basic_evidence[PATH_MAX]; /* the same run, with only the basic taps */
};

/* The files go in @folder, named after @kind and the trial's seed. */
int exhibit_create(struct exhibit *exhibit, const struct trial *trial, const char *folder,
		   const char *kind, struct error *error);
void exhibit_remove(const struct exhibit *exhibit);

#endif /* ACCURACY_EXHIBIT_H */
