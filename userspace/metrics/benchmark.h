/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The rates in the output of fio, iperf3, dd, nvbandwidth, perftest or perf iostat, or in a
 * column of rates. Documentation/formats/benchmarks.rst says which figure is taken.
 */
#ifndef METRICS_BENCHMARK_H
#define METRICS_BENCHMARK_H

#include "os/lines.h"
#include "pcie/address.h"
#include "pcie/ceiling.h"

#define BENCHMARK_MAX_LINE (1 << 20)
#define BENCHMARK_MAX_BYTES (16 << 20)
#define BENCHMARK_MAX_FIGURES 10000
#define BENCHMARK_MAX_SIZES 64

/* Which figure to take where a file holds several. Each member may be zero. */
struct benchmark_choice {
	enum dma_direction direction;
	uint64_t transfer_bytes;
	const struct address *device;
	const struct address *root_port; /* above the device */
};

struct benchmark {
	const char *tool; /* such as "fio" or "column"; NULL if the text is of no known kind */
	enum dma_direction direction; /* as chosen, or as the file shows it; may be unknown */
	uint64_t transfer_bytes; /* as the file shows it, or 0 */
	bool is_fastest; /* of several tests that fit the choice */
	double busier_share; /* of a rate in both directions, if the file gives each; or 0 */
	size_t sweep_count;
	struct {
		uint64_t bytes;
		double rate;
	} sweep[BENCHMARK_MAX_SIZES]; /* the first tests that state a size, whatever was chosen */
	size_t count;
	double rate[BENCHMARK_MAX_FIGURES]; /* of each run, in bytes a second */
};

/* Both give at least one rate, or fail with the cause. @file may be "-". */
int benchmark_read(struct lines *lines, const struct benchmark_choice *choice,
		   struct benchmark *benchmark, struct error *error);
int benchmark_read_file(const char *file, const struct benchmark_choice *choice,
			struct benchmark *benchmark, struct error *error);

/* The same a line at a time, for a file that other readers share. Errors name no file or line. */
struct benchmark_reader;
struct benchmark_reader *benchmark_reader_new(void);
int benchmark_reader_take(struct benchmark_reader *reader, struct line *line, struct error *error);
int benchmark_reader_finish(struct benchmark_reader *reader, const struct benchmark_choice *choice,
			    struct benchmark *benchmark, struct error *error);
void benchmark_reader_free(struct benchmark_reader *reader);

/* @text is a rate such as "3 GB/s", which has no tool, or else a file. */
int benchmark_read_argument(const char *text, const struct benchmark_choice *choice,
			    struct benchmark *benchmark, struct error *error);

double benchmark_mean(const struct benchmark *benchmark);

#endif /* METRICS_BENCHMARK_H */
