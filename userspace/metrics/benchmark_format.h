/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the reader of one benchmark's output does. Every reader sees the whole file. */
#ifndef METRICS_BENCHMARK_FORMAT_H
#define METRICS_BENCHMARK_FORMAT_H

#include <json-c/json.h>

#include "metrics/benchmark.h"

enum scope {
	SCOPE_ANY,
	SCOPE_UNNAMED, /* one of several devices */
	SCOPE_DEVICE,
	SCOPE_ROOT_BUS,
};

/* Figures of one run, test and place were measured at the same time, and add up. */
struct reported_rate {
	double bytes_per_s;
	enum dma_direction direction;
	uint64_t transfer_bytes;
	unsigned int run, test;
	enum scope scope;
	struct address place;
	double busier_share; /* set as figures are added up */
};

struct reported {
	bool recognised;
	struct error fault; /* the first, if the output holds no whole result */
	unsigned int run; /* readers count this up, and reported_add() stamps it */
	size_t count;
	struct reported_rate rate[BENCHMARK_MAX_FIGURES];
};

#define BENCHMARK_STATE_BYTES 4096

/* Each function may be NULL. @state starts as BENCHMARK_STATE_BYTES of zeros. */
struct benchmark_format {
	const char *tool;
	/* A line that is not blank, without its indentation. */
	void (*take_line)(struct reported *reported, void *state, const char *text);
	void (*take_json)(struct reported *reported, void *state, struct json_object *document);
	void (*finish)(struct reported *reported, void *state);
};

extern const struct benchmark_format benchmark_fio_json, benchmark_fio_text, benchmark_iperf3_json,
	benchmark_iperf3_text, benchmark_nvbandwidth, benchmark_perftest, benchmark_dd,
	benchmark_iostat, benchmark_column;

void reported_add(struct reported *reported, struct reported_rate rate);
void reported_fault(struct reported *reported, const char *format, ...) __printf(2, 3);
/* Fills in all of @benchmark but its tool. */
int reported_choose(const struct reported *reported, const struct benchmark_choice *choice,
		    struct benchmark *benchmark, struct error *error);

/* Members of JSON that may have any shape: NAN, "", 0 or NULL where it has another. */
double member_number(struct json_object *object, const char *key);
const char *member_text(struct json_object *object, const char *key);
size_t array_length(struct json_object *array);

#endif /* METRICS_BENCHMARK_FORMAT_H */
