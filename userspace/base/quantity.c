// SPDX-License-Identifier: GPL-2.0-or-later
#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/quantity.h"

#define DIGITS "0123456789"
#define LARGEST 0x1p63L

struct unit {
	const char *name;
	long double scale;
};

static const struct unit prefixes[] = {
	{ "", 1 },	  { "k", 1e3L },    { "M", 1e6L },    { "G", 1e9L },	{ "T", 1e12L },
	{ "Ki", 0x1p10 }, { "Mi", 0x1p20 }, { "Gi", 0x1p30 }, { "Ti", 0x1p40 }, {},
};

static const struct unit time_units[] = {
	{ "ps", 1 },	      { "ns", 1e3L },
	{ "nsec", 1e3L },     { "us", 1e6L },
	{ "usec", 1e6L },     { "ms", 1e9L },
	{ "msec", 1e9L },     { "s", 1e12L },
	{ "sec", 1e12L },     { "second", 1e12L },
	{ "seconds", 1e12L }, { "min", 60e12L },
	{ "h", 3600e12L },    {},
};

static const struct unit size_units[] = {
	{ "B", 1 },
	{ "byte", 1 },
	{ "bytes", 1 },
	{ "KiB", 0x1p10 },
	{ "MiB", 0x1p20 },
	{ "GiB", 0x1p30 },
	{},
};

/* The scale of the unit spelled by @length bytes of @name, in any case, or 0. */
static long double unit_scale(const struct unit *units, const char *name, size_t length)
{
	for (; units->name; units++)
		if (strlen(units->name) == length && !strncasecmp(units->name, name, length))
			return units->scale;
	return 0;
}

static const char *skip_spaces(const char *text)
{
	while (text_space_length(text))
		text += text_space_length(text);
	return text;
}

static size_t exponent_length(const char *text)
{
	size_t sign, digits;

	if (*text != 'e' && *text != 'E')
		return 0;
	sign = text[1] == '-' || text[1] == '+';
	digits = strspn(text + 1 + sign, DIGITS);
	return digits ? 1 + sign + digits : 0;
}

int quantity_parse_number(const char *text, long double *number, const char **unit,
			  struct error *error)
{
	const char *start = skip_spaces(text);
	size_t whole, fraction = 0, length;
	char copy[64];

	if (*start == '-' && start[1] && strchr(DIGITS ".", start[1]))
		return error_set(error, "\"%.60s\" is negative; give a value above zero", text);
	start += *start == '+';
	whole = strspn(start, DIGITS);
	if (start[whole] == '.' || start[whole] == ',')
		fraction = strspn(start + whole + 1, DIGITS);
	if (!whole && !fraction)
		return error_set(error, "\"%.60s\" does not start with a number", text);
	length = whole + (fraction ? 1 + fraction : 0);
	length += exponent_length(start + length);
	if (length >= sizeof(copy))
		return error_set(error, "\"%.60s...\" has too many digits", text);
	*unit = skip_spaces(start + length);
	if (isdigit((unsigned char)**unit) ||
	    (**unit && strchr(".,'_", **unit) && isdigit((unsigned char)(*unit)[1])))
		return error_set(error, "\"%.60s\" has separators between its digits; remove them",
				 text);
	if (start[whole] == ',' && fraction == 3 && whole && whole <= 3 && *start != '0')
		return error_set(error, "\"%.60s\" is ambiguous; write %.*s%.3s or %.*s.%.3s", text,
				 (int)whole, start, start + whole + 1, (int)whole, start,
				 start + whole + 1);
	TEXT_SET(copy, "%.*s", (int)length, start);
	if (fraction)
		copy[whole] = '.';
	*number = strtold(copy, NULL);
	if (!(*number < LARGEST))
		return error_set(error, "\"%.60s\" is too large", text);
	return 0;
}

/* Splits @text into its number and its unit, which loses any spaces and has u for micro. */
static int split(const char *text, long double *number, char *unit, size_t size,
		 struct error *error)
{
	const char *rest;
	size_t used = 0;

	if (quantity_parse_number(text, number, &rest, error))
		return -1;
	while (*rest && used + 1 < size) {
		uint32_t code;
		size_t length = text_character(rest, &code);

		unit[used++] = (char)(code == L'\u00b5' || code == L'\u03bc' ? 'u' : *rest);
		rest = skip_spaces(rest + length);
	}
	unit[used] = '\0';
	return 0;
}

static int bad_unit(const char *text, const char *unit, const char *examples, struct error *error)
{
	if (!*unit)
		return error_set(error, "\"%.60s\" has no unit; add one, such as %s", text,
				 examples);
	return error_set(error, "\"%.60s\" has an unknown unit; use %s", text, examples);
}

static int to_whole(const char *text, long double value, bool zero_allowed, uint64_t *whole,
		    struct error *error)
{
	if (!(value < LARGEST))
		return error_set(error, "\"%.60s\" is too large", text);
	*whole = (uint64_t)roundl(value);
	if (!*whole && !zero_allowed)
		return error_set(error, "\"%.60s\" is %s; give a value above zero", text,
				 value > 0 ? "too small" : "zero");
	return 0;
}

/* If the first *@length bytes of @unit end in @suffix, in any case, drops it. */
static bool drop_suffix(const char *unit, size_t *length, const char *suffix)
{
	size_t size = strlen(suffix);

	if (*length < size || strncasecmp(unit + *length - size, suffix, size))
		return false;
	*length -= size;
	return true;
}

int quantity_parse_rate(const char *text, uint64_t *bytes_per_s, struct error *error)
{
	static const char examples[] = "GB/s, MB/s, GiB/s or Gb/s";
	long double number, scale;
	bool bits, letter = false;
	char unit[24];
	size_t length;

	if (split(text, &number, unit, sizeof(unit), error))
		return -1;
	length = strlen(unit);
	if (!drop_suffix(unit, &length, "/s") && !drop_suffix(unit, &length, "/sec") &&
	    !drop_suffix(unit, &length, "ps"))
		return bad_unit(text, unit, examples, error);
	bits = drop_suffix(unit, &length, "bit") || drop_suffix(unit, &length, "bits");
	if (!bits && !drop_suffix(unit, &length, "byte") && !drop_suffix(unit, &length, "bytes")) {
		letter = drop_suffix(unit, &length, "b");
		if (!letter)
			return bad_unit(text, unit, examples, error);
		bits = unit[length] == 'b';
	}
	scale = unit_scale(prefixes, unit, length);
	if (!scale)
		return bad_unit(text, unit, examples, error);
	if (letter && bits && islower((unsigned char)*unit))
		return error_set(
			error,
			"\"%.60s\" is ambiguous; write GB/s (or MB/s) for bytes, and Gb/s (or Mb/s) for bits",
			text);
	return to_whole(text, number * scale / (bits ? 8 : 1), false, bytes_per_s, error);
}

int quantity_parse_transfer_rate(const char *text, uint64_t *per_s, struct error *error)
{
	static const struct unit counts[] = {
		{ "", 1 }, { "k", 1e3L }, { "M", 1e6L }, { "G", 1e9L }, {},
	};
	long double number, scale = 0;
	char unit[24];
	size_t length;

	if (split(text, &number, unit, sizeof(unit), error))
		return -1;
	length = strlen(unit);
	if (drop_suffix(unit, &length, "/s") || drop_suffix(unit, &length, "/sec")) {
		if (!drop_suffix(unit, &length, "transfers"))
			drop_suffix(unit, &length, "packets");
		scale = unit_scale(counts, unit, length);
	} else if (drop_suffix(unit, &length, "pps") || drop_suffix(unit, &length, "iops")) {
		scale = unit_scale(counts, unit, length);
	}
	if (!scale)
		return bad_unit(text, unit, "M/s, k/s, Mpps or kIOPS", error);
	return to_whole(text, number * scale, false, per_s, error);
}

static int parse_time(const char *text, bool zero_allowed, uint64_t *ps, struct error *error)
{
	long double number, scale;
	char unit[24];

	if (split(text, &number, unit, sizeof(unit), error))
		return -1;
	scale = unit_scale(time_units, unit, strlen(unit));
	if (!scale && (*unit || number > 0 || !zero_allowed))
		return bad_unit(text, unit, "ns, us, ms or s", error);
	return to_whole(text, number * scale, zero_allowed, ps, error);
}

int quantity_parse_time(const char *text, uint64_t *ps, struct error *error)
{
	return parse_time(text, false, ps, error);
}

int quantity_parse_offset(const char *text, uint64_t *ps, struct error *error)
{
	return parse_time(text, true, ps, error);
}

int quantity_parse_size(const char *text, uint64_t *bytes, struct error *error)
{
	long double number, scale;
	char unit[24];

	if (split(text, &number, unit, sizeof(unit), error))
		return -1;
	if (!strcmp(unit, "b"))
		return error_set(error, "\"%.60s\" is ambiguous; write B for bytes", text);
	scale = strcmp(unit, "kB") ? unit_scale(size_units, unit, strlen(unit)) : 1000;
	if (!scale && *unit && strchr("kKmMgG", *unit) && (!unit[1] || !strcasecmp(unit + 1, "B")))
		return error_set(
			error,
			"\"%.60s\" is ambiguous; write %ciB for a power of 2, or give the size in B",
			text, toupper(*unit));
	if (!scale)
		return bad_unit(text, unit, "B or KiB", error);
	if (fabsl(number * scale - roundl(number * scale)) > 0.000001L)
		return error_set(error, "\"%.60s\" is not a whole number of bytes", text);
	return to_whole(text, number * scale, false, bytes, error);
}

int quantity_parse_percent(const char *text, double *fraction, struct error *error)
{
	long double number;
	char unit[24];

	if (split(text, &number, unit, sizeof(unit), error))
		return -1;
	if (strcmp(unit, "%"))
		return bad_unit(text, unit, "%", error);
	*fraction = (double)(number / 100);
	return 0;
}

int quantity_parse_count(const char *text, uint64_t max, uint64_t *count, struct error *error)
{
	const char *digits = skip_spaces(text);
	const char *mark = digits + strspn(digits, DIGITS);
	long double number;
	char unit[24];

	if (split(text, &number, unit, sizeof(unit), error))
		return -1;
	if (*mark == '.' && strspn(mark + 1, DIGITS) == 3)
		return error_set(error, "\"%.60s\" is ambiguous; write it with digits alone", text);
	if (*unit || number != floorl(number) || number < 1 || number > max)
		return error_set(error, "\"%.60s\" is not a whole number from 1 to %" PRIu64, text,
				 max);
	*count = (uint64_t)number;
	return 0;
}
