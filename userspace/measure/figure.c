// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <string.h>

#include "measure/figure.h"

static double read_bytes(const struct span *span)
{
	return SPAN(span, BYTES_RETIRED);
}

static double written_bytes(const struct span *span)
{
	return SPAN(span, BYTES_WRITTEN);
}

static double part_of_payload(const struct span *span, double useful, double payload)
{
	if (isnan(span_useful_bytes(span)))
		return payload;
	return or_zero(ratio(useful * span_payload_bytes(span), span_useful_bytes(span)));
}

static double read_part(const struct span *span)
{
	return part_of_payload(span, span_useful_read(span), read_bytes(span));
}

static double write_part(const struct span *span)
{
	if (isnan(written_bytes(span)))
		return NAN;
	return part_of_payload(span, span_useful_written(span), written_bytes(span));
}

#define AT(member) offsetof(struct measurement, member)
#define FIGURE_ROW(ID, name, unit, member) [FIGURE_##ID] = { #name, UNIT_##unit, NULL, AT(member) },

const struct figure figures[FIGURE_COUNT] = {
	[FIGURE_RATE] = { "rate", UNIT_RATE, span_payload_bytes, 0 },
	[FIGURE_READ_RATE] = { "read_rate", UNIT_RATE, read_bytes, 0 },
	[FIGURE_WRITE_RATE] = { "write_rate", UNIT_RATE, written_bytes, 0 },
	[FIGURE_REQUEST_PAYLOAD] = { "request_payload", UNIT_BYTES, NULL,
				     AT(reads.payload_per_request) },
	[FIGURE_READ_PART] = { "reads", UNIT_RATE, read_part, 0 },
	[FIGURE_WRITE_PART] = { "writes", UNIT_RATE, write_part, 0 },
	[FIGURE_USEFUL_RATE] = { "useful_rate", UNIT_RATE, span_useful_bytes, 0 },
	[FIGURE_USEFUL_READ_PART] = { "reads", UNIT_RATE, span_useful_read, 0 },
	[FIGURE_USEFUL_WRITE_PART] = { "writes", UNIT_RATE, span_useful_written, 0 },
	MEASURED_FIGURES(FIGURE_ROW)
};

static const struct {
	const char *name;
	double scale;
} units[] = {
	[UNIT_RATE] = { "B/s", 1 },  [UNIT_BYTES] = { "B", 1 },	  [UNIT_TAGS] = { "tags", 1 },
	[UNIT_TIME] = { "ns", 1e9 }, [UNIT_SHARE] = { "%", 100 },
};

double figure_value(enum figure_id id, const struct measurement *measurement)
{
	double value;

	if (figures[id].amount)
		return ratio(figures[id].amount(&measurement->span), measurement->seconds);
	memcpy(&value, (const char *)measurement + figures[id].offset, sizeof(value));
	return value;
}

double figure_scaled(enum figure_id id, const struct measurement *measurement)
{
	return figure_value(id, measurement) * units[figures[id].unit].scale;
}

const char *figure_unit_name(enum figure_id id)
{
	return units[figures[id].unit].name;
}
