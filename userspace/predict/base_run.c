// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <string.h>

#include "measure/thresholds.h"
#include "predict/base_run.h"

/* Requests count as all of one size if one bucket of the histogram holds this share. */
#define ONE_SIZE_SHARE 0.99

double base_run_credit_requests(const struct base_run *base, enum credit credit)
{
	const struct measurement *m = &base->seen.measurement;

	return credit == CREDIT_NPH ? m->reads.requests_per_s : m->writes.requests_per_s;
}

bool base_run_may_lack_credits(const struct base_run *base)
{
	for (enum credit credit = 0; credit < CREDIT_COUNT; credit++)
		if (base_run_credit_requests(base, credit) > 0 &&
		    !isinf(base->terms.value[TERM_NPH + credit]))
			return true;
	return false;
}

double base_run_credit_slots(const struct base_run *base, enum credit credit, double credits,
			     double size)
{
	const struct direction *writes = &base->seen.measurement.writes;
	double each = size * writes->payload_per_request / CREDIT_BYTES;

	if (credit != CREDIT_PD)
		return credits;
	for (unsigned int i = 0; i < PERF_EVIDENCE_SIZE_BUCKETS; i++)
		if (writes->size_share[i] >= ONE_SIZE_SHARE)
			return fmax(floor(credits / each), 1);
	return fmax(credits / each, 1);
}

/*
 * By Little's law, the credits in use are the requests a second times the return
 * time. All are in use if credits are the limit; else at least while a request waits.
 */
static double credit_return(const struct base_run *base)
{
	const struct span *span = &base->seen.measurement.span;
	double longest = 0, most_waits = 0, of_busiest = NAN;

	for (enum credit credit = 0; credit < CREDIT_COUNT; credit++) {
		double credits = base->terms.value[TERM_NPH + credit];
		double waits = span->value[PERF_EVIDENCE_CREDIT_WAIT_NPH + credit];
		double if_full = ratio(base_run_credit_slots(base, credit, credits, 1),
				       base_run_credit_requests(base, credit));

		if (!isfinite(credits) || !(waits > 0))
			continue;
		longest = fmax(longest, if_full * waits / SPAN(span, CYCLES));
		if (waits > most_waits) {
			most_waits = waits;
			of_busiest = if_full;
		}
	}
	if (base->limit == LIMIT_CREDITS)
		return of_busiest;
	return longest > 0 ? longest : NAN;
}

static void take_terms(struct base_run *base)
{
	const struct measurement *m = &base->seen.measurement;
	double *value = base->terms.value;

	if (m->link.hop)
		base->terms.link = m->link.hop->link;
	value[TERM_LINK] = link_capacity(base->terms.link);
	value[TERM_TAGS] = m->pool_tags;
	value[TERM_TAG_LIMIT] = m->tag_space;
	value[TERM_REQUEST_SIZE] = m->reads.active ? m->reads.request_bytes :
						     m->writes.request_bytes;
	value[TERM_ROUND_TRIP] = m->unloaded_s;
	for (enum credit credit = 0; credit < CREDIT_COUNT; credit++)
		value[TERM_NPH + credit] = credits_advertised(&m->span, credit);
	value[TERM_ENGINE] = 1;
	value[TERM_DESCRIPTORS] = 1;
	value[TERM_CREDIT_RETURN] = credit_return(base);
}

int base_run_measure(const struct recording *recording, struct base_run *base, struct error *error)
{
	const struct observation *seen = &base->seen;
	char why[NOTE_BYTES];

	memset(base, 0, sizeof(*base));
	observe(recording, STEADY_TOLERANCE, &base->seen);
	if (seen->problems.count)
		return error_set(error, "the evidence is invalid: %s", seen->problems.text[0]);
	if (observation_unsteady(seen, why, sizeof(why)))
		return error_set(error, "the run is not steady: %s; record a longer, even one",
				 why);
	return 0;
}

int base_run_take(const struct recording *recording, struct base_run *base, struct error *error)
{
	const struct observation *seen = &base->seen;
	struct attribution attribution;

	if (base_run_measure(recording, base, error))
		return -1;
	if (seen->measurement.reads.active && isnan(seen->measurement.unloaded_s))
		return error_set(error, "the unloaded round trip is unknown; record again with "
					"--probe and a command that reads at depth 1");
	attribute(seen, NULL, &attribution);
	base->limit = attribution_limit(&attribution);
	take_terms(base);
	return 0;
}
