// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <strings.h>

#include "base/quantity.h"
#include "predict/compute.h"

/* Far beyond any machine, and small enough that no product or ratio overflows. */
#define MOST 1e30

struct unit {
	const char *name;
	double scale;
};

/* @units ends with a NULL name. */
static int parse_figure(const char *text, const struct unit *units, const char *example,
			double *value, struct error *error)
{
	long double number;
	const char *name;

	if (quantity_parse_number(text, &number, &name, error))
		return -1;
	while (units->name && strcasecmp(name, units->name))
		units++;
	if (!units->name)
		return error_set(error, "\"%.60s\" has %s unit; write it as %s", text,
				 *name ? "an unknown" : "no", example);
	number *= units->scale;
	if (!(number >= 1 / MOST && number <= MOST))
		return error_set(error, "\"%.60s\" is %s; give a figure such as %s", text,
				 number > 0 ? "out of range" : "zero", example);
	*value = (double)number;
	return 0;
}

int roofline_parse_intensity(const char *text, double *intensity, struct error *error)
{
	static const struct unit units[] = { { "", 1 }, { "FLOP/B", 1 }, { "FLOP/byte", 1 }, {} };

	return parse_figure(text, units, "2 FLOP/B", intensity, error);
}

int roofline_parse_flops(const char *text, double *flops, struct error *error)
{
	static const struct unit units[] = {
		{ "FLOP/s", 1 },
		{ "FLOPS", 1 },
		{ "kFLOP/s", 1e3 },
		{ "kFLOPS", 1e3 },
		{ "MFLOP/s", 1e6 },
		{ "MFLOPS", 1e6 },
		{ "GFLOP/s", 1e9 },
		{ "GFLOPS", 1e9 },
		{ "TFLOP/s", 1e12 },
		{ "TFLOPS", 1e12 },
		{ "PFLOP/s", 1e15 },
		{ "PFLOPS", 1e15 },
		{},
	};

	return parse_figure(text, units, "1000 GFLOP/s", flops, error);
}

int amdahl_parse_speedup(const char *text, double *speedup, struct error *error)
{
	static const struct unit units[] = { { "", 1 }, { "x", 1 }, { "\u00d7", 1 }, {} };

	return parse_figure(text, units, "2x", speedup, error);
}

int amdahl_parse_share(const char *text, double *share, struct error *error)
{
	if (quantity_parse_percent(text, share, error))
		return -1;
	if (*share > 1)
		return error_set(error, "\"%.60s\" is more than the whole run; give 100%% or less",
				 text);
	return 0;
}

double roofline_ceiling(const struct roofline *roofline)
{
	return fmin(roofline->peak_flops, roofline->intensity * roofline->bytes_per_s);
}

double roofline_ridge(const struct roofline *roofline)
{
	return roofline->peak_flops / roofline->bytes_per_s;
}

bool roofline_is_compute_bound(const struct roofline *roofline)
{
	return roofline->intensity >= roofline_ridge(roofline);
}

double amdahl_overall(const struct amdahl *amdahl)
{
	return 1 / (1 - amdahl->share + amdahl->share / amdahl->speedup);
}

double amdahl_upper_bound(const struct amdahl *amdahl)
{
	return amdahl->share < 1 ? 1 / (1 - amdahl->share) : INFINITY;
}
