// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <string.h>

#include "measure/thresholds.h"
#include "predict/baseline.h"

/* Requests count as all of one size if one bucket of the histogram holds this share. */
#define ONE_SIZE_SHARE 0.99

double baseline_credit_requests(const struct baseline *baseline, enum credit credit)
{
	const struct measurement *m = &baseline->run.measurement;

	return credit == CREDIT_NPH ? m->reads.requests_per_s : m->writes.requests_per_s;
}

bool baseline_may_lack_credits(const struct baseline *baseline)
{
	for (enum credit credit = 0; credit < CREDIT_COUNT; credit++)
		if (baseline_credit_requests(baseline, credit) > 0 &&
		    !isinf(baseline->terms.value[TERM_NPH + credit]))
			return true;
	return false;
}

double baseline_credit_slots(const struct baseline *baseline, enum credit credit, double credits,
			     double size)
{
	const struct direction *writes = &baseline->run.measurement.writes;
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
static double credit_return(const struct baseline *baseline)
{
	const struct span *span = run_span(&baseline->run);
	double longest = 0, most_waits = 0, of_busiest = NAN;

	for (enum credit credit = 0; credit < CREDIT_COUNT; credit++) {
		double credits = baseline->terms.value[TERM_NPH + credit];
		double waits = span->value[PERF_EVIDENCE_CREDIT_WAIT_NPH + credit];
		double if_full = ratio(baseline_credit_slots(baseline, credit, credits, 1),
				       baseline_credit_requests(baseline, credit));

		if (!isfinite(credits) || !(waits > 0))
			continue;
		longest = fmax(longest, if_full * waits / SPAN(span, CYCLES));
		if (waits > most_waits) {
			most_waits = waits;
			of_busiest = if_full;
		}
	}
	if (baseline->limit == LIMIT_CREDITS)
		return of_busiest;
	return longest > 0 ? longest : NAN;
}

static void take_terms(struct baseline *baseline)
{
	const struct run *run = &baseline->run;
	const struct measurement *m = &run->measurement;
	double *value = baseline->terms.value;

	if (m->link.hop)
		baseline->terms.link = m->link.hop->link;
	value[TERM_LINK] = link_capacity(baseline->terms.link);
	value[TERM_TAGS] = (double)run->recording->facts.tags;
	value[TERM_TAG_LIMIT] = hop_tag_limit(run_device(run)) ?: NAN;
	value[TERM_REQUEST_SIZE] = m->reads.active ? m->reads.request_bytes :
						     m->writes.request_bytes;
	value[TERM_ROUND_TRIP] = m->unloaded_s;
	for (enum credit credit = 0; credit < CREDIT_COUNT; credit++)
		value[TERM_NPH + credit] = run->derivation.credits[credit].available;
	value[TERM_CREDIT_RETURN] = credit_return(baseline);
}

int baseline_measure(const struct recording *recording, struct baseline *baseline,
		     struct error *error)
{
	const struct run *run = &baseline->run;

	memset(baseline, 0, sizeof(*baseline));
	baseline->blank.read_share = 1;
	baseline->blank.tolerance = STEADY_TOLERANCE;
	run_examine(&baseline->blank, recording, &baseline->run);
	if (run->problems.count)
		return error_set(error, "the evidence is invalid: %s", run->problems.text[0]);
	if (run->steadiness.faults.count)
		return error_set(error, "the run is not steady: %s; record a longer, even one",
				 run->steadiness.faults.text[0]);
	return 0;
}

int baseline_take(const struct recording *recording, struct baseline *baseline, struct error *error)
{
	const struct run *run = &baseline->run;
	struct attribution attribution;

	if (baseline_measure(recording, baseline, error))
		return -1;
	if (run->measurement.reads.active && isnan(run->measurement.unloaded_s))
		return error_set(error, "the unloaded round trip is unknown; record again with "
					"--probe and a command that reads at depth 1");
	attribution_make(run, &attribution);
	baseline->limit = attribution_limit(&attribution);
	take_terms(baseline);
	return 0;
}
