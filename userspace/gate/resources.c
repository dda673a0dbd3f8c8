// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <string.h>

#include "gate/resources.h"

static double credit_use(const struct derivation *derivation)
{
	double most = NAN;

	for (enum credit credit = 0; credit < CREDIT_COUNT; credit++) {
		const struct need *need = &derivation->credits[credit];
		double use = isinf(need->available) ?
				     0 :
				     derivation->credits_in_use[credit] / need->available;

		if (need->applies && isnan(use))
			return NAN;
		if (need->applies)
			most = fmax(most, use);
	}
	return most;
}

static double either_stall(const struct measurement *m, enum stall stall)
{
	return fmax(m->reads.stall[stall], m->writes.stall[stall]);
}

void resources_summarise(const struct run *run, struct resource resources[RESOURCE_COUNT])
{
	const struct measurement *m = &run->seen.measurement;
	const struct span *span = run_span(run);
	double queued = 1 - m->unloaded_s / m->loaded_s;
	const struct resource all[RESOURCE_COUNT] = {
		{ "tags", measurement_pool_use(m), m->reads.stall[STALL_NO_TAG],
		  SPAN(span, OCCUPANCY_OVER_POOL), "in use; cycles waiting; cycles over the pool" },
		{ "credits", credit_use(&run->derivation), either_stall(m, STALL_NO_CREDIT), NAN,
		  "in use; cycles waiting; not counted" },
		{ "link", m->link.utilisation, queued < 0 ? 0 : queued,
		  SPAN(span, REPLAY_RX_BYTES) + SPAN(span, REPLAY_TX_BYTES),
		  "filled; round trip spent queued; bytes replayed" },
		{ "buffer", m->held, m->reads.stall[STALL_NO_BUFFER], SPAN(span, DROPS),
		  "cycles holding; cycles waiting; drops" },
		{ "host", fmax(m->reads.issuing, m->writes.issuing), either_stall(m, STALL_HOST),
		  SPAN(span, COMPLETIONS_FAILED), "cycles taking; cycles refusing; failed reads" },
	};

	memcpy(resources, all, sizeof(all));
}

static struct efficiency efficiency_of(const char *name, double numerator, double denominator,
				       const char *meaning)
{
	return (struct efficiency){ name, ratio(numerator, denominator), numerator, denominator,
				    meaning };
}

void efficiency_summarise(const struct run *run, struct efficiency ratios[EFFICIENCY_COUNT])
{
	const struct link_use *link = &run->seen.measurement.link;
	const struct link_flow *flow = link_use_busier(link);
	bool counted = flow->tlp == flow->tlp_most;

	ratios[EFFICIENCY_ENCODING] = efficiency_of("encoding", link->capacity_bytes,
						    link->raw_bytes,
						    "capacity over bytes signalled");
	ratios[EFFICIENCY_PROTOCOL] = efficiency_of("protocol", flow->payload, flow->tlp,
						    counted ? "payload over TLP bytes" :
							      "payload over TLP bytes, at most");
	ratios[EFFICIENCY_UTILISATION] =
		efficiency_of("utilisation", flow->tlp, link->capacity_bytes,
			      counted ? "TLP bytes over capacity" :
					"TLP bytes over capacity, at least");
	ratios[EFFICIENCY_USEFUL_WORK] =
		efficiency_of("useful_work", span_useful_bytes(run_span(run)),
			      span_payload_bytes(run_span(run)), "application bytes over payload");
}
