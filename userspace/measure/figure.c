// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <string.h>

#include "measure/figure.h"

#define SMALL_SHARE 0.001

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

/* With no tap on descriptors, they pass for transfers: that gives the least that loss can be. */
static struct fraction dropped_of_offered(const struct span *span, double transfer_bytes)
{
	double carried = fmin(span_useful_bytes(span), span_payload_bytes(span)) / transfer_bytes;

	return (struct fraction){ SPAN(span, DROPS), SPAN(span, DROPS) + carried };
}

static struct fraction cycles_of_reads(const struct span *span,
				       double transfer_bytes __attribute__((unused)))
{
	return (struct fraction){ span_occupancy(span) * SPAN(span, CYCLES),
				  SPAN(span, REQUESTS_RETIRED) };
}

#define AT(member) offsetof(struct measurement, member)
#define FIGURE_ROW(ID, name, unit, member) \
	[FIGURE_##ID] = { #name, UNIT_##unit, .offset = AT(member) },

const struct figure figures[FIGURE_COUNT] = {
	[FIGURE_RATE] = { "rate", UNIT_RATE, .amount = span_payload_bytes },
	[FIGURE_READ_RATE] = { "read_rate", UNIT_RATE, .amount = read_bytes },
	[FIGURE_WRITE_RATE] = { "write_rate", UNIT_RATE, .amount = written_bytes },
	[FIGURE_REQUEST_PAYLOAD] = { "request_payload", UNIT_BYTES,
				     .offset = AT(reads.payload_per_request) },
	[FIGURE_READ_PART] = { "reads", UNIT_RATE, .amount = read_part },
	[FIGURE_WRITE_PART] = { "writes", UNIT_RATE, .amount = write_part },
	[FIGURE_USEFUL_RATE] = { "useful_rate", UNIT_RATE, .amount = span_useful_bytes },
	[FIGURE_USEFUL_READ_PART] = { "reads", UNIT_RATE, .amount = span_useful_read },
	[FIGURE_USEFUL_WRITE_PART] = { "writes", UNIT_RATE, .amount = span_useful_written },
	[FIGURE_TRANSFER_RATE] = { "transfer_rate", UNIT_TRANSFERS, .amount = span_useful_bytes },
	[FIGURE_LOSS] = { "loss", UNIT_SHARE, .fraction = dropped_of_offered },
	[FIGURE_LATENCY] = { "latency", UNIT_TIME, .fraction = cycles_of_reads },
	MEASURED_FIGURES(FIGURE_ROW)
};

static const struct {
	const char *name;
	double scale;
	struct formatted (*format)(double value);
} units[] = {
	[UNIT_RATE] = { "B/s", 1, format_rate },
	[UNIT_BYTES] = { "B", 1, format_size },
	[UNIT_TAGS] = { "tags", 1, format_number },
	[UNIT_TIME] = { "ns", 1e9, format_time },
	[UNIT_SHARE] = { "%", 100, format_percent },
	[UNIT_TRANSFERS] = { "1/s", 1, format_transfer_rate },
};

double figure_value_at(enum figure_id id, const struct measurement *measurement,
		       double transfer_bytes)
{
	const struct figure *figure = &figures[id];
	const struct span *span = &measurement->span;
	double value;

	if (figure->fraction) {
		struct fraction fraction = figure->fraction(span, transfer_bytes);

		value = ratio(fraction.part, fraction.whole);
		if (figure->unit == UNIT_TIME)
			value *= measurement->seconds / SPAN(span, CYCLES);
	} else if (figure->amount) {
		value = ratio(figure->amount(span), measurement->seconds);
		if (figure->unit == UNIT_TRANSFERS)
			value /= transfer_bytes;
	} else {
		memcpy(&value, (const char *)measurement + figure->offset, sizeof(value));
	}
	return value;
}

double figure_value(enum figure_id id, const struct measurement *measurement)
{
	return figure_value_at(id, measurement, NAN);
}

double figure_scaled(enum figure_id id, const struct measurement *measurement)
{
	return figure_value(id, measurement) * figure_unit_scale(id);
}

double figure_unit_scale(enum figure_id id)
{
	return units[figures[id].unit].scale;
}

const char *figure_unit_name(enum figure_id id)
{
	return units[figures[id].unit].name;
}

/* A loss of one in a million is not none, so a small share keeps two digits. */
struct formatted figure_format(enum figure_id id, double value)
{
	struct formatted small = {};

	if (figures[id].unit != UNIT_SHARE || !(value > 0 && value < SMALL_SHARE))
		return units[figures[id].unit].format(value);
	TEXT_SET(small.text, "%.2g%%", 100 * value);
	return small;
}
