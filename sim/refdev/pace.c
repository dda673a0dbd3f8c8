// SPDX-License-Identifier: GPL-2.0-or-later
#include "pace.h"

static const struct spell never = { .from = PACE_NEVER };

static uint64_t cycles_or(double ns, uint64_t if_zero)
{
	return ns > 0 ? cycles_from_ns(ns) : if_zero;
}

/* A pause ends each period. */
static struct spell pause_stretch(double pause_ns, double period_ns)
{
	uint64_t length = cycles_from_ns(pause_ns), period = cycles_from_ns(period_ns);

	return pause_ns > 0 ? (struct spell){ period - length, length, period } : never;
}

void paces_schedule(struct paces *paces, const struct settings *settings, uint64_t run_from)
{
	paces->settings = settings;
	paces->sink_pause = pause_stretch(settings->sink_pause_ns, settings->sink_period_ns);
	paces->core_pause = pause_stretch(settings->core_pause_ns, settings->core_period_ns);
	paces->slow = (struct spell){
		.from = run_from + cycles_or(settings->slow_at_ns, 0),
		.length = cycles_or(settings->slow_for_ns, PACE_NEVER),
		.period = cycles_or(settings->slow_period_ns, 0),
	};
	paces->exited = (struct spell){
		.from = run_from + cycles_or(settings->exit_at_ns, PACE_NEVER),
		.length = PACE_NEVER,
	};
	paces->next_change = 0;
}

/* Also brings @next_change forward to when the answer changes. */
static bool stretch_holds(const struct spell *stretch, uint64_t cycle, uint64_t *next_change)
{
	uint64_t period = stretch->period ? stretch->period : PACE_NEVER;
	uint64_t into;
	bool holds;

	if (cycle < stretch->from) {
		*next_change = MIN(*next_change, stretch->from);
		return false;
	}
	into = (cycle - stretch->from) % period;
	holds = into < stretch->length;
	*next_change = MIN(*next_change, cycle - into + (holds ? stretch->length : period));
	return holds;
}

void paces_update(struct paces *paces, uint64_t cycle)
{
	const struct settings *settings = paces->settings;
	struct pace *slowed = &paces->of[settings->slow];
	uint64_t *next = &paces->next_change;
	bool is_slow;

	*next = PACE_NEVER;
	is_slow = stretch_holds(&paces->slow, cycle, next);
	slowed->stopped = false;
	paces->of[PART_SINK].stopped = stretch_holds(&paces->sink_pause, cycle, next);
	paces->of[PART_CORE].stopped = stretch_holds(&paces->core_pause, cycle, next);
	paces->of[PART_SUPPLY].stopped = stretch_holds(&paces->exited, cycle, next);
	slowed->stopped |= is_slow && settings->slow_gb_s == 0;
	pipe_set_rate(&slowed->pipe, is_slow ? settings->slow_gb_s : 0);
}
