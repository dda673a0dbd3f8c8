// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "metrics/perf_number.h"

#define DIGITS "0123456789"
#define MAX_DIGITS 40

/* Runs of digits, each with the mark before it: '.', ',', or ' ' for one that only groups. */
struct groups {
	size_t count;
	size_t length[MAX_DIGITS];
	char mark[MAX_DIGITS];
	char digits[MAX_DIGITS + 1];
};

/* The bytes of the mark at @text, if digits follow it. */
static size_t mark_length(const char *text)
{
	uint32_t code;
	size_t length = text_character(text, &code);

	if (code == ' ')
		return strspn(text + 1, DIGITS) == 3;
	if (!code || !wcschr(L".,'\u2019\u00a0\u202f\u2009\u066c", (wchar_t)code))
		return 0;
	return strspn(text + length, DIGITS) ? length : 0;
}

/* Returns the bytes taken. There are no groups if there are too many digits. */
static size_t split(const char *text, struct groups *groups)
{
	size_t at = 0, used = 0;

	for (char mark = 0;; at += mark_length(text + at)) {
		size_t length = strspn(text + at, DIGITS);

		if (used + length <= MAX_DIGITS) {
			memcpy(groups->digits + used, text + at, length);
			groups->length[groups->count] = length;
			groups->mark[groups->count++] = mark;
		} else {
			groups->count = 0;
		}
		used += length;
		at += length;
		if (!mark_length(text + at))
			return at;
		mark = (char)(strchr(".,", text[at]) ? text[at] : ' ');
	}
}

/* Whether the first @count groups are a whole number: in threes, or twos before the last. */
static bool is_whole(const struct groups *groups, size_t count)
{
	if (count == 1)
		return true;
	for (size_t i = 1; i < count; i++)
		if (groups->mark[i] != groups->mark[1] || groups->length[i] < 2 ||
		    groups->length[i] > 3)
			return false;
	return groups->length[0] <= 3 && *groups->digits != '0' && groups->length[count - 1] == 3;
}

size_t perf_number_read(const char *text, struct perf_number *number)
{
	struct groups groups = {};
	char plain[MAX_DIGITS + 32];
	size_t length, last;

	*number = (struct perf_number){ .value = NAN };
	if (!strspn(text, DIGITS))
		return 0;
	length = split(text, &groups);
	if (!groups.count)
		return length;
	last = groups.count - 1;
	if (is_whole(&groups, groups.count)) {
		number->value = strtod(groups.digits, NULL);
		if (last == 1 && groups.mark[1] != ' ')
			number->doubtful = groups.mark[1];
	} else if (is_whole(&groups, last) && groups.mark[last] != ' ' &&
		   groups.mark[last] != groups.mark[last - 1]) {
		number->value =
			strtod(TEXT_SET(plain, "%se-%zu", groups.digits, groups.length[last]),
			       NULL);
		number->decimal = groups.mark[last];
	}
	return length;
}

size_t perf_number_undefined_length(const char *text)
{
	size_t minus = *text == '-';

	if (strncmp(text + minus, "nan", 3) && strncmp(text + minus, "inf", 3))
		return 0;
	return strchr(" \t%,\"}", text[minus + 3]) ? minus + 3 : 0;
}

void perf_number_as_decimal(struct perf_number *number)
{
	if (number->doubtful)
		*number = (struct perf_number){ number->value / 1000, number->doubtful, 0 };
}
