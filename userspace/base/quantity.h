/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Quantities as people type them, and as we print them.
 *
 * The parsers take "16GB/s", "1,5 us" and "1e3 ns". They refuse zero, a missing
 * unit, and any spelling with two readings, such as "16 gb/s" or "1,500 ns".
 */
#ifndef BASE_QUANTITY_H
#define BASE_QUANTITY_H

#include "base/error.h"

#define PS_PER_SECOND 1e12

int quantity_parse_rate(const char *text, uint64_t *bytes_per_s, struct error *error);
/* Transfers a second: "30 M/s", "14.88 Mpps" or "800 kIOPS". */
int quantity_parse_transfer_rate(const char *text, uint64_t *per_s, struct error *error);
int quantity_parse_time(const char *text, uint64_t *ps, struct error *error);
/* A time that may be zero, such as an offset into a recording. */
int quantity_parse_offset(const char *text, uint64_t *ps, struct error *error);
int quantity_parse_size(const char *text, uint64_t *bytes, struct error *error);
/* "12.5%" gives 0.125. Zero is allowed, and so is more than 100%. */
int quantity_parse_percent(const char *text, double *fraction, struct error *error);
/* A whole number from 1 to @max, with no unit. */
int quantity_parse_count(const char *text, uint64_t max, uint64_t *count, struct error *error);
/* A number that is not negative. *@unit is left at what follows it and any spaces. */
int quantity_parse_number(const char *text, long double *number, const char **unit,
			  struct error *error);

/* Short text, returned by value: printf("%s", format_rate(rate).text). */
struct formatted {
	char text[40];
};

/* Each prints NAN as "unknown". */
struct formatted format_rate(double bytes_per_s);
struct formatted format_transfer_rate(double per_s);
struct formatted format_time(double seconds);
struct formatted format_size(double bytes);
struct formatted format_percent(double fraction);
/* Whole numbers in full, others to about four digits. */
struct formatted format_number(double number);

#endif /* BASE_QUANTITY_H */
