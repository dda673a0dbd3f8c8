// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "gate/stalls.h"
#include "measure/thresholds.h"

double stall_share(const struct measurement *m, enum stall stall)
{
	double starved = measurement_idle_share(m, STALL_NO_WORK);
	double blocked = measurement_idle_share(m, STALL_ENGINE);
	double hidden = fmin(fmax(or_zero(m->engine_full) + starved - 1, 0), starved);

	if (stall == STALL_NO_WORK)
		return starved - hidden;
	return stall == STALL_ENGINE ? blocked + hidden : measurement_idle_share(m, stall);
}

enum stall stall_largest(const struct measurement *m, unsigned int except, double least)
{
	enum stall largest = STALL_COUNT;

	for (enum stall stall = 0; stall < STALL_COUNT; stall++)
		if (!(except & BIT(stall)) && stall_share(m, stall) >= least) {
			least = stall_share(m, stall);
			largest = stall;
		}
	return largest;
}

static double issuing(const struct measurement *m)
{
	return fmax(m->reads.issuing, m->writes.issuing);
}

/* On a bus, a cycle or two between requests is the engine's pipeline, and no lack of work. */
bool engine_runs_dry(const struct measurement *m)
{
	double bubbles = m->sees_work ? 0 : BUBBLE_CYCLES * issuing(m) / (1 - issuing(m));

	return stall_share(m, STALL_NO_WORK) >= fmax(STALL_IDLE_SHARE, bubbles);
}

/* An engine that catches up is led by its gaps, unless it is seldom dry and too slow between. */
static bool gaps_lead(const struct measurement *m, double need)
{
	double busy = 1 - stall_share(m, STALL_NO_WORK) * (1 - issuing(m));

	return engine_runs_dry(m) && (busy < GAPS_LESSER_SHARE || busy * need <= 1);
}

/*
 * Each request takes its turn in the engine and then at the core, however fast they are, and
 * meanwhile tags, credits and space come back. So a real wait for those comes first. Of the
 * two turns, a request that was ready and still had to wait shows the core to be the slower.
 */
enum stall stall_leading(const struct measurement *m, double need, unsigned int except,
			 double least)
{
	unsigned int no_waits = BIT(STALL_HOST) | BIT(STALL_NO_WORK);
	double refused = stall_share(m, STALL_HOST);
	enum stall wait;

	if (gaps_lead(m, need))
		return STALL_NO_WORK;
	if (!(m->engine_full >= ENGINE_FULL_SHARE))
		no_waits |= BIT(STALL_ENGINE);
	wait = stall_largest(m, except | no_waits,
			     fmax(STALL_IDLE_SHARE, WAIT_OVER_REFUSALS * refused));
	if (wait != STALL_COUNT)
		return wait;
	/* A beat that moves is no stall, and on a busy port each refusal is a beat lost. */
	if (m->bus_alone && refused >= STALL_IDLE_SHARE)
		except |= BIT(STALL_ENGINE);
	return refused >= HOST_LESSER_IDLE_SHARE ? STALL_HOST : stall_largest(m, except, least);
}
