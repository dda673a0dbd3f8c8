// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <string.h>

#include "base/quantity.h"

/* @value to @decimals places, less trailing zeros, and then @suffix. */
static struct formatted format_fixed(double value, int decimals, const char *suffix)
{
	struct formatted out = {};
	size_t length;

	if (!isfinite(value)) {
		TEXT_SET(out.text, "unknown");
		return out;
	}
	if (fabs(value) >= 1e20) {
		TEXT_SET(out.text, "%.4g%s", value, suffix);
		return out;
	}
	length = strlen(TEXT_SET(out.text, "%.*f", decimals, value));
	while (decimals && out.text[length - 1] == '0')
		length--;
	if (out.text[length - 1] == '.')
		length--;
	out.text[length] = '\0';
	if (!strcmp(out.text, "-0"))
		TEXT_SET(out.text, "0");
	TEXT_ADD(out.text, "%s", suffix);
	return out;
}

static int decimals_for(double value)
{
	if (fabs(value) >= 1000)
		return 0;
	if (fabs(value) >= 100)
		return 1;
	return fabs(value) >= 1 ? 2 : 3;
}

/* In the largest of @units, each a thousand times the one before, that keeps it at 1 or more. */
static struct formatted format_scaled(double value, const char *const *units, size_t count)
{
	size_t unit = 0;

	for (; unit + 1 < count && fabs(value) >= 999.95; unit++)
		value /= 1000;
	return format_fixed(value, decimals_for(value), units[unit]);
}

struct formatted format_rate(double bytes_per_s)
{
	static const char *const units[] = { " B/s", " kB/s", " MB/s", " GB/s" };

	return format_scaled(bytes_per_s, units, ARRAY_SIZE(units));
}

struct formatted format_transfer_rate(double per_s)
{
	static const char *const units[] = { "/s", " k/s", " M/s", " G/s" };

	return format_scaled(per_s, units, ARRAY_SIZE(units));
}

struct formatted format_time(double seconds)
{
	static const char *const units[] = { " ns", " us", " ms", " s" };

	if (seconds == 0)
		return format_fixed(0, 0, " s");
	return format_scaled(seconds * 1e9, units, ARRAY_SIZE(units));
}

struct formatted format_size(double bytes)
{
	return format_fixed(bytes, 1, " B");
}

struct formatted format_percent(double fraction)
{
	return format_fixed(fraction * 100, fabs(fraction) < 0.01 ? 2 : 1, "%");
}

struct formatted format_number(double number)
{
	return format_fixed(number, decimals_for(number), "");
}
