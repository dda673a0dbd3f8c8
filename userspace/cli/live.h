/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What record, check and sweep share: the options of a live recording, and making one. */
#ifndef CLI_LIVE_H
#define CLI_LIVE_H

#include "base/quantity.h"
#include "capture/recorder.h"
#include "cli/options.h"

struct live_options {
	const char *device, *output, *probe;
	uint64_t duration_ps, period_ns; /* 0 if not given */
};

/* Entries for a table of options. */
/* clang-format off */
#define LIVE_OPTIONS(live) \
	{ "output", "FILE", "save the evidence in this new file", 'o', .text = &(live).output }, \
	{ "device", "ADDR", "the device, if there are several", .text = &(live).device }, \
	{ "probe", "CMD", "first run this shell command, which makes reads one at a time", \
	  .text = &(live).probe }, \
	{ "duration", "TIME", "stop the run after this long", .parse = quantity_parse_time, \
	  .number = &(live).duration_ps }, \
	{ "interval", "TIME", "between snapshots (10ms)", .parse = device_parse_period, \
	  .number = &(live).period_ns }
/* clang-format on */

struct live {
	struct device device;
	struct recorder_job job;
	struct evidence_writer *writer;
	struct recorder_result result;
};

/* Checks @command, which may be NULL, and opens the device. */
int live_open(const struct live_options *options, char *const *command, struct live *live,
	      struct error *error);
/* Appends one recording to the writer, which the caller has set. */
int live_record(struct live *live, struct error *error);
/* Closes the device and the writer. Returns @failed, or a failure of its own. */
int live_close(struct live *live, int failed, struct error *error);

#endif /* CLI_LIVE_H */
