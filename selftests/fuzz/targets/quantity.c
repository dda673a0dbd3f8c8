// SPDX-License-Identifier: GPL-2.0-or-later
/* Every parser of a single value. What is accepted is in range, and can be printed. */
#include <math.h>

#include "base/date.h"
#include "fuzz/fuzz.h"
#include "predict/compute.h"
#include "predict/terms.h"

static void try_quantities(const char *text)
{
	struct error error = {};
	long double number;
	const char *unit;
	double fraction;
	uint64_t value;

	if (fuzz_accepted(quantity_parse_rate(text, &value, &error), &error))
		assert(value && *format_rate((double)value).text);
	if (fuzz_accepted(quantity_parse_transfer_rate(text, &value, &error), &error))
		assert(value && *format_transfer_rate((double)value).text);
	if (fuzz_accepted(quantity_parse_time(text, &value, &error), &error))
		assert(value && *format_time((double)value / PS_PER_SECOND).text);
	if (fuzz_accepted(quantity_parse_size(text, &value, &error), &error))
		assert(value && *format_size((double)value).text);
	if (fuzz_accepted(quantity_parse_percent(text, &fraction, &error), &error))
		assert(isfinite(fraction) && fraction >= 0 && *format_percent(fraction).text);
	if (fuzz_accepted(quantity_parse_count(text, 1000, &value, &error), &error))
		assert(value >= 1 && value <= 1000);
	if (fuzz_accepted(quantity_parse_number(text, &number, &unit, &error), &error))
		assert(number >= 0 && unit <= text + strlen(text));
	fuzz_accepted(quantity_parse_offset(text, &value, &error), &error);
}

/* These read back what they print. */
static void try_names(const char *text)
{
	struct address address, same_address;
	struct link link, same_link;
	struct error error = {};
	unsigned int date;

	if (fuzz_accepted(link_parse(text, &link, &error), &error) &&
	    (link_parse(link_format(link).text, &same_link, &error) ||
	     !link_equal(link, same_link)))
		abort();
	if (fuzz_accepted(address_parse(text, &address, &error), &error) &&
	    (address_parse(address_format(address).text, &same_address, &error) ||
	     !address_equal(address, same_address)))
		abort();
	fuzz_accepted(date_parse(text, &date, &error), &error);
}

static void try_prediction_terms(const char *text)
{
	static int (*const parsers[])(const char *, double *, struct error *) = {
		roofline_parse_intensity, roofline_parse_flops, amdahl_parse_speedup,
		amdahl_parse_share
	};
	struct change change = {};
	struct error error = {};
	double value;

	for (size_t i = 0; i < ARRAY_SIZE(parsers); i++)
		if (fuzz_accepted(parsers[i](text, &value, &error), &error))
			assert(value >= 0);
	fuzz_accepted(change_parse(&change, text, &error), &error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	char *text = strndup((const char *)data, size);
	char printable[32];

	try_quantities(text);
	try_names(text);
	try_prediction_terms(text);
	assert(!strpbrk(text_set_printable(printable, sizeof(printable), text), "\033\r\n"));
	free(text);
	return 0;
}
