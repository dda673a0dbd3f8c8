/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What one run measured, as named figures, whether from perf stat or from evidence. */
#ifndef METRICS_SAMPLE_H
#define METRICS_SAMPLE_H

#include "base/error.h"
#include "base/notes.h"
#include "metrics/setup.h"

#define METRIC_NAME_BYTES 192
#define METRIC_UNIT_BYTES 24
#define SAMPLE_MAX_METRICS 16384
#define SAMPLE_SET_MAX_RUNS 10000
#define SAMPLE_SET_MAX_METRICS 200000

enum metric_state {
	METRIC_COUNTED,
	METRIC_NOT_SUPPORTED,
	METRIC_NOT_COUNTED,
	METRIC_ABSENT,
};

struct metric {
	char name[METRIC_NAME_BYTES];
	char unit[METRIC_UNIT_BYTES];
	double value; /* NAN unless counted */
	double running; /* the share of the time for which it was counted */
	enum metric_state state;
	bool derived; /* from counts, by us or by perf */
	double weight; /* of the intervals that a derived one is the mean of */
	unsigned int intervals; /* that list it, in output of perf stat -I */
	/* sample_add() sets these. */
	unsigned int occurrence; /* how many of the same name come before it */
	uint32_t hash;
};

/* All zeros is an empty sample. */
struct sample {
	size_t count, room;
	struct metric *metric;
};

/* Lines that look like counts, and were not read. */
struct unread {
	uint64_t count;
	char first[NOTE_BYTES / 2]; /* the places and the text of as many as fit */
};

/* Runs of one kind. All zeros is an empty set. */
struct sample_set {
	size_t count, metrics;
	struct sample sample[SAMPLE_SET_MAX_RUNS];
	struct setup setup;
	struct notes warnings;
	struct unread unread;
};

/* "counted", "not supported" and so on. */
const char *metric_state_name(enum metric_state state);
/* A figure that was measured all the time; absent if @value is NAN. */
struct metric metric_of(const char *name, const char *unit, double value);

int sample_add(struct sample *sample, const struct metric *metric, struct error *error);
/* NULL if there is none. The search starts at index @hint. */
struct metric *sample_find(const struct sample *sample, const char *name, unsigned int occurrence,
			   size_t hint);
void sample_release(struct sample *sample);

/* Notes @count lines from line @number of @file on, of which the first is @text. */
void unread_add(struct unread *unread, const char *file, uint64_t number, const char *text,
		uint64_t count);

/* Moves @sample into @set. It is left empty, even after an error. */
int sample_set_take(struct sample_set *set, struct sample *sample, struct error *error);
/* Frees a set that came from xcalloc(), or NULL. */
void sample_set_free(struct sample_set *set);

#endif /* METRICS_SAMPLE_H */
