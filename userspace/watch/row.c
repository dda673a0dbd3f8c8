// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "watch/row.h"

static const struct column {
	const char *key;
	enum figure_id figure;
	double scale; /* to the key's unit */
	const char *title; /* NULL if it is not shown to people */
	double title_scale;
	int decimals;
} columns[] = {
	{ "read_bytes_per_s", FIGURE_READ_RATE, 1, "read GB/s", 1 / 1e9, 3 },
	{ "write_bytes_per_s", FIGURE_WRITE_RATE, 1, "write GB/s", 1 / 1e9, 3 },
	{ "request_bytes", FIGURE_REQUEST_PAYLOAD, 1, NULL, 0, 0 },
	{ "occupancy_mean", FIGURE_OCCUPANCY_MEAN, 1, "  tags", 1, 1 },
	{ "occupancy_max", FIGURE_OCCUPANCY_PEAK, 1, NULL, 0, 0 },
	{ "loaded_round_trip_ns", FIGURE_LOADED_ROUND_TRIP, 1e9, "rtt ns", 1e9, 0 },
	{ "stall_no_tag_percent", FIGURE_STALL_NO_TAG, 100, "no_tag%", 100, 1 },
	{ "stall_no_credit_percent", FIGURE_STALL_NO_CREDIT, 100, "no_credit%", 100, 1 },
	{ "stall_no_work_percent", FIGURE_STALL_NO_WORK, 100, "no_work%", 100, 1 },
	{ "stall_host_percent", FIGURE_STALL_HOST, 100, "host%", 100, 1 },
};

static double figure(const struct reading *reading, size_t i)
{
	return reading->figure[columns[i].figure];
}

void watch_print_titles(FILE *out, enum watch_format format)
{
	if (format == WATCH_JSON)
		return;
	fputs(format == WATCH_CSV ? "time_s,address,simulated,status" : " time s device      ",
	      out);
	for (size_t i = 0; i < ARRAY_SIZE(columns); i++)
		if (format == WATCH_CSV)
			fprintf(out, ",%s", columns[i].key);
		else if (columns[i].title)
			fprintf(out, " %s", columns[i].title);
	fputc('\n', out);
}

static void print_text(FILE *out, const struct watch_row *row)
{
	fprintf(out, "%7.2f %s", row->time_s, address_format(row->address).text);
	for (size_t i = 0; i < ARRAY_SIZE(columns); i++) {
		double value = figure(&row->reading, i) * columns[i].title_scale;
		int width = columns[i].title ? snprintf(NULL, 0, "%s", columns[i].title) : 0;

		if (width && isnan(value))
			fprintf(out, " %*s", width, "-");
		else if (width)
			fprintf(out, " %*.*f", width, columns[i].decimals, value);
	}
	if (row->reading.status != READING_OK)
		fprintf(out, " %s", reading_status_name(row->reading.status));
	if (*row->reading.problem)
		fprintf(out, ": %s", row->reading.problem);
	fputc('\n', out);
}

/* No field is free text, so none needs quoting. An empty one is unknown. */
static void print_csv(FILE *out, const struct watch_row *row)
{
	fprintf(out, "%.3f,%s,%d,%s", row->time_s, address_format(row->address).text,
		row->simulated, reading_status_name(row->reading.status));
	for (size_t i = 0; i < ARRAY_SIZE(columns); i++) {
		double value = figure(&row->reading, i) * columns[i].scale;

		fprintf(out, isnan(value) ? "," : ",%.2f", value);
	}
	fputc('\n', out);
}

void reading_add_json(struct json_object *object, const struct reading *reading)
{
	json_add_text(object, "status", reading_status_name(reading->status));
	for (size_t i = 0; i < ARRAY_SIZE(columns); i++)
		json_add_number(object, columns[i].key, figure(reading, i) * columns[i].scale);
}

static void print_json(FILE *out, const struct watch_row *row)
{
	struct json_object *object = json_object_new_object();

	json_add_number(object, "time_s", row->time_s);
	json_add_text(object, "address", address_format(row->address).text);
	json_add_bool(object, "simulated", row->simulated);
	reading_add_json(object, &row->reading);
	json_print_line(out, object);
}

void watch_print_row(FILE *out, enum watch_format format, const struct watch_row *row)
{
	if (format == WATCH_TEXT)
		print_text(out, row);
	else if (format == WATCH_CSV)
		print_csv(out, row);
	else
		print_json(out, row);
}
