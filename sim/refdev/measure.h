/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The rate of the model alone, with no counter block. */
#ifndef REFDEV_MEASURE_H
#define REFDEV_MEASURE_H

#include "model.h"

struct rates {
	double payload_gb_s;
	double useful_gb_s; /* without descriptors and status */
	double read_gb_s, write_gb_s;
	double reads_per_ns, writes_per_ns, transfers_per_ns;
};

struct rates measure_between(const struct model_totals *from, const struct model_totals *to);

/* Has the workload run for long enough that its queues have settled? */
bool measure_is_warm(const struct model_totals *totals, const struct settings *settings);

/*
 * Restarts @model with @settings, warms it up, and measures over at least
 * @requests reads and writes. Faults and the slow stretch play no part.
 */
struct rates measure_rates(struct model *model, const struct settings *settings, uint64_t requests);

/*
 * Restarts @model with @settings, and measures a run of @cycles with its slow stretch.
 * The warm-up depends on @cycles alone, so pauses fall alike in runs of the same length.
 */
struct rates measure_run(struct model *model, const struct settings *settings, uint64_t cycles);

#endif /* REFDEV_MEASURE_H */
