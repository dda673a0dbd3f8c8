/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The folder in which an experiment keeps its results. Each record is on disk before the
 * call returns, and reaches the experiment by the same way as one that is read back later.
 */
#ifndef EXPERIMENT_RESULTS_FILE_H
#define EXPERIMENT_RESULTS_FILE_H

#include "experiment/runner.h"

#define RESULTS_FILE_NAME "results.jsonl"
#define RESULTS_PLAN_NAME "plan.ini"
#define RESULTS_MAX_LINE 65536
#define RESULTS_MAX_LINES 1000000

struct results {
	const char *folder;
	char file[PATH_MAX];
	int fd, lock; /* -1 unless open */
	bool has_header;
	bool ends_in_mid_record, lacks_newline;
	struct experiment *experiment; /* NULL until a header is read, or the caller sets it */
};

/*
 * Reads what @folder holds for @plan, if anything, and changes nothing. With @exclusive, fails
 * if another process is adding to it. Close the results even after an error.
 */
int results_open(const char *folder, const struct plan *plan, bool exclusive,
		 struct results *results, struct error *error);
/* Creates the folder and the file, or takes them up again. */
int results_begin(struct results *results, struct error *error);
/* Saves the @text of a plan that has no file of its own, unless one is there. */
int results_keep_plan(const struct results *results, const char *text, struct error *error);
int results_add(struct results *results, const struct run_report *report, struct error *error);
void results_close(struct results *results);

#endif /* EXPERIMENT_RESULTS_FILE_H */
