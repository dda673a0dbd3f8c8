/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a device did between two snapshots, for showing live. It is observed as any run is. */
#ifndef WATCH_READING_H
#define WATCH_READING_H

#include "measure/figure.h"

enum reading_status {
	READING_OK,
	READING_RESET, /* the counters restarted in the interval */
	READING_INVALID, /* they would be invalid evidence */
};

struct reading {
	enum reading_status status;
	double figure[FIGURE_COUNT]; /* all unknown, unless READING_OK */
	char problem[NOTE_BYTES]; /* if READING_INVALID */
};

const char *reading_status_name(enum reading_status status);
struct reading reading_between(const struct perf_evidence_snapshot *from,
			       const struct perf_evidence_snapshot *to,
			       const struct perf_evidence_info *info, const struct path *path);

#endif /* WATCH_READING_H */
