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

/* Has the workload run for long enough that its queues have settled? */
bool measure_is_warm(const struct model_totals *totals, const struct settings *settings);

/*
 * Restarts @model with @settings, warms it up, and measures over at least
 * @requests reads and writes. Faults play no part.
 */
struct rates measure_rates(struct model *model, const struct settings *settings, uint64_t requests);

#endif /* REFDEV_MEASURE_H */
