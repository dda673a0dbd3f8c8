/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Every figure that a command shows, compares or holds to a target, by name. */
#ifndef MEASURE_FIGURE_H
#define MEASURE_FIGURE_H

#include "base/quantity.h"
#include "measure/measurement.h"

enum unit {
	UNIT_RATE, /* bytes a second */
	UNIT_BYTES,
	UNIT_TAGS,
	UNIT_TIME, /* seconds */
	UNIT_SHARE,
	UNIT_TRANSFERS, /* a second */
};

/*
 * X(ID, name, unit, the member of struct measurement). Each is a metric of `compare`.
 * request_size leaves descriptors out, and request_payload counts them.
 */
/* clang-format off */
#define MEASURED_FIGURES(X) \
	X(READ_SHARE, read_share, SHARE, read_share) \
	X(REQUEST_SIZE, request_size, BYTES, reads.request_bytes) \
	X(WRITE_SIZE, write_size, BYTES, writes.request_bytes) \
	X(OCCUPANCY_MEAN, occupancy_mean, TAGS, occupancy_mean) \
	X(OCCUPANCY_PEAK, occupancy_peak, TAGS, occupancy_peak) \
	X(ROUND_TRIP, round_trip, TIME, unloaded_s) \
	X(LOADED_ROUND_TRIP, loaded_round_trip, TIME, loaded_s) \
	X(LINK_UTILISATION, link_utilisation, SHARE, link.utilisation) \
	X(COMPLETIONS_HELD, completions_held, SHARE, held) \
	X(STALL_NO_TAG, stall_no_tag, SHARE, reads.stall[STALL_NO_TAG]) \
	X(STALL_NO_CREDIT, stall_no_credit, SHARE, reads.stall[STALL_NO_CREDIT]) \
	X(STALL_NO_WORK, stall_no_work, SHARE, reads.stall[STALL_NO_WORK]) \
	X(STALL_HOST, stall_host, SHARE, reads.stall[STALL_HOST]) \
	X(STALL_NO_BUFFER, stall_no_buffer, SHARE, reads.stall[STALL_NO_BUFFER]) \
	X(WRITE_STALL_NO_CREDIT, write_stall_no_credit, SHARE, writes.stall[STALL_NO_CREDIT]) \
	X(WRITE_STALL_NO_WORK, write_stall_no_work, SHARE, writes.stall[STALL_NO_WORK]) \
	X(WRITE_STALL_HOST, write_stall_host, SHARE, writes.stall[STALL_HOST])
/* clang-format on */

#define FIGURE_ID(ID, ...) FIGURE_##ID,

enum figure_id {
	FIGURE_RATE,
	FIGURE_READ_RATE,
	FIGURE_WRITE_RATE,
	MEASURED_FIGURES(FIGURE_ID) FIGURE_COMPARED_COUNT,
	FIGURE_REQUEST_PAYLOAD = FIGURE_COMPARED_COUNT,
	/* A direction's part of a rate goes by its share of the application's bytes. */
	FIGURE_READ_PART,
	FIGURE_WRITE_PART,
	FIGURE_USEFUL_RATE,
	FIGURE_USEFUL_READ_PART,
	FIGURE_USEFUL_WRITE_PART,
	/* The block counts no transfers, so these two need the size of one. */
	FIGURE_TRANSFER_RATE,
	FIGURE_LOSS,
	FIGURE_LATENCY, /* the loaded round trip, as a target names it */
	FIGURE_COUNT,
};

struct fraction {
	double part, whole;
};

struct figure {
	const char *name;
	enum unit unit;
	span_value_fn *amount; /* what a rate counts; NULL for any other figure */
	size_t offset; /* of any other figure, in struct measurement */
	/* Of a figure that is one sum over another. A time is in cycles. */
	struct fraction (*fraction)(const struct span *span, double transfer_bytes);
};

extern const struct figure figures[FIGURE_COUNT];

/* In bytes, seconds and fractions; NAN if a tap that it needs is absent. */
double figure_value(enum figure_id id, const struct measurement *measurement);
/* Likewise, where a transfer has @transfer_bytes. */
double figure_value_at(enum figure_id id, const struct measurement *measurement,
		       double transfer_bytes);
/* The same in the unit that names and files use: B/s, B, tags, ns, % or 1/s. */
double figure_scaled(enum figure_id id, const struct measurement *measurement);
double figure_unit_scale(enum figure_id id);
const char *figure_unit_name(enum figure_id id);
struct formatted figure_format(enum figure_id id, double value);

#endif /* MEASURE_FIGURE_H */
