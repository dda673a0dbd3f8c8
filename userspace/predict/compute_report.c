// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "predict/report.h"

#define GIGA 1e9

static const char roofline_fixed[] =
	"the intensity, the bandwidth and the peak, with transfer and computation fully overlapped";
static const char amdahl_fixed[] = "the time that the rest takes; the law fails where overlap, "
				   "queueing or the amount of work changes";

static const char *roofline_bound(const struct roofline *roofline)
{
	return roofline_is_compute_bound(roofline) ? "compute" : "bandwidth";
}

void roofline_describe(struct document *document, const struct roofline *roofline)
{
	document_field(document, "Model ceiling", "%g GFLOP/s", roofline_ceiling(roofline) / GIGA);
	document_field(document, "Bound", "%s: %g FLOP/B x %s, under a peak of %g GFLOP/s",
		       roofline_bound(roofline), roofline->intensity,
		       format_rate(roofline->bytes_per_s).text, roofline->peak_flops / GIGA);
	document_field(document, "Ridge point", "%.4g FLOP/B", roofline_ridge(roofline));
	document_field(document, "Boundary", "bytes are counted at %s", roofline->boundary);
	document_field(document, "Held fixed", "%s", roofline_fixed);
}

struct json_object *roofline_json(const struct roofline *roofline)
{
	struct json_object *result = json_object_new_object();

	json_add_number(result, "ceiling_gflops", roofline_ceiling(roofline) / GIGA);
	json_add_text(result, "bound", roofline_bound(roofline));
	json_add_number(result, "ridge_flop_per_byte", roofline_ridge(roofline));
	json_add_text(result, "boundary", roofline->boundary);
	json_add_number(result, "intensity_flop_per_byte", roofline->intensity);
	json_add_number(result, "bandwidth_bytes_per_s", roofline->bytes_per_s);
	json_add_number(result, "peak_gflops", roofline->peak_flops / GIGA);
	json_add_text(result, "held_fixed", roofline_fixed);
	return result;
}

void amdahl_describe(struct document *document, const struct amdahl *amdahl)
{
	double bound = amdahl_upper_bound(amdahl);

	document_field(document, "Model ceiling", "%.4gx overall, with %g%% of the time at %gx",
		       amdahl_overall(amdahl), 100 * amdahl->share, amdahl->speedup);
	if (isinf(bound))
		document_field(document, "Upper bound", "none, since the share is the whole");
	else
		document_field(document, "Upper bound", "%.4gx, if that share took no time", bound);
	document_field(document, "Held fixed", "%s", amdahl_fixed);
}

struct json_object *amdahl_json(const struct amdahl *amdahl)
{
	struct json_object *result = json_object_new_object();

	json_add_number(result, "overall_speedup", amdahl_overall(amdahl));
	json_add_number(result, "upper_bound_speedup", amdahl_upper_bound(amdahl));
	json_add_number(result, "share_percent", 100 * amdahl->share);
	json_add_number(result, "speedup", amdahl->speedup);
	json_add_text(result, "held_fixed", amdahl_fixed);
	return result;
}
