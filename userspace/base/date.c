// SPDX-License-Identifier: GPL-2.0-or-later
#include <string.h>

#include "base/date.h"

static unsigned int date_from_tm(const struct tm *tm)
{
	return (tm->tm_year + 1900) * 10000 + (tm->tm_mon + 1) * 100 + tm->tm_mday;
}

int date_parse(const char *text, unsigned int *date, struct error *error)
{
	static const char *const formats[] = { "%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d" };

	for (size_t i = 0; i < ARRAY_SIZE(formats); i++) {
		struct tm tm = {};
		const char *end = strptime(text, formats[i], &tm);

		if (!end || *end || strspn(text, "0123456789") != 4)
			continue;
		*date = date_from_tm(&tm);
		timegm(&tm); /* moves February 30 into March */
		if (*date != date_from_tm(&tm))
			return error_set(error, "%.60s is not a day of the calendar", text);
		return 0;
	}
	return error_set(error, "\"%.60s\" is not a date; write it as YYYY-MM-DD", text);
}

unsigned int date_of(time_t time)
{
	struct tm tm;

	return date_from_tm(localtime_r(&time, &tm));
}

struct formatted date_format(unsigned int date)
{
	struct formatted out = {};

	TEXT_SET(out.text, "%04u-%02u-%02u", date / 10000, date / 100 % 100, date % 100);
	return out;
}
