/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Live readings, a line each: for people, as CSV, or as JSON Lines. */
#ifndef WATCH_ROW_H
#define WATCH_ROW_H

#include "watch/reading.h"
#include "pcie/address.h"
#include "print/json.h"

enum watch_format {
	WATCH_TEXT,
	WATCH_CSV,
	WATCH_JSON,
};

struct watch_row {
	double time_s; /* by the host's clock, since watching began */
	struct address address;
	bool simulated;
	struct reading reading;
};

void watch_print_titles(FILE *out, enum watch_format format);
void watch_print_row(FILE *out, enum watch_format format, const struct watch_row *row);
/* Adds the status and figures of @reading to @object. */
void reading_add_json(struct json_object *object, const struct reading *reading);

#endif /* WATCH_ROW_H */
