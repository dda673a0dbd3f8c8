// SPDX-License-Identifier: GPL-2.0-or-later
#include <string.h>

#include "base/date.h"
#include "gate/waivers.h"

const char *waiver_status_name(enum waiver_status status)
{
	static const char *const names[] = { "applied", "unused", "void" };

	return names[status];
}

static enum limit limit_called(const char *id)
{
	for (enum limit limit = LIMIT_NONE + 1; limit < LIMIT_COUNT; limit++)
		if (!strcmp(id, limit_name(limit)))
			return limit;
	return LIMIT_NONE;
}

static void judge(const struct verdict *verdict, const struct waiver *waiver,
		  struct waiver_state *state)
{
	const struct attribution *attribution = &verdict->attribution;
	enum limit limit = limit_called(waiver->id);
	double floor = (double)waiver->floor_bytes_per_s;

	*state = (struct waiver_state){ .waiver = waiver, .status = WAIVER_VOID };
	if (waiver->expires < verdict->judging.date) {
		TEXT_SET(state->why, "it expired on %s", date_format(waiver->expires).text);
	} else if (!(run_rate(&verdict->run)->mean >= floor)) {
		TEXT_SET(state->why, "the rate is %s, and its floor %s",
			 format_rate(run_rate(&verdict->run)->mean).text, format_rate(floor).text);
	} else if (run_rate(&verdict->run)->sustained < floor) {
		TEXT_SET(state->why, "the run keeps up only %s, and its floor is %s",
			 format_rate(run_rate(&verdict->run)->sustained).text,
			 format_rate(floor).text);
	} else if (limit && attribution->count && !attribution_names(attribution, limit)) {
		TEXT_SET(state->why, "the limit is %s", limit_name(attribution_limit(attribution)));
	} else {
		state->status = WAIVER_UNUSED;
		TEXT_SET(state->why, "nothing needs it");
	}
}

/* Applies the waiver called @id, if there is a live one. */
static bool apply(struct verdict *verdict, const char *id)
{
	const struct contract *contract = verdict->run.contract;
	const struct waiver *waiver = contract_waiver(contract, id);
	struct waiver_state *state;

	if (!waiver)
		return false;
	state = &verdict->waivers[waiver - contract->waivers];
	if (state->status == WAIVER_VOID)
		return false;
	state->status = WAIVER_APPLIED;
	TEXT_SET(state->why, "until %s, down to %s", date_format(waiver->expires).text,
		 format_rate((double)waiver->floor_bytes_per_s).text);
	return true;
}

static void waive_miss(struct verdict *verdict)
{
	const struct attribution *attribution = &verdict->attribution;
	struct finding_state *miss = &verdict->findings[FINDING_TARGET_MISSED];
	char lacking[160] = "";
	bool some = false;

	for (unsigned int i = 0; i < attribution->count; i++) {
		enum limit limit = attribution->named[i];

		if (!attribution->needs_waiver[limit])
			continue;
		if (limit_is_waivable(limit) && apply(verdict, limit_name(limit)))
			some = true;
		else
			TEXT_JOIN(lacking, " and ", "%s", limit_name(limit));
	}
	miss->waived = some && !*lacking;
	if (some && *lacking)
		TEXT_ADD(miss->text, "; no live waiver covers %s", lacking);
}

void waivers_apply(struct verdict *verdict)
{
	const struct contract *contract = verdict->run.contract;

	for (unsigned int i = 0; i < contract->waiver_count; i++)
		judge(verdict, &contract->waivers[i], &verdict->waivers[i]);
	for (enum finding finding = 0; finding < FINDING_COUNT; finding++)
		if (verdict->findings[finding].raised && finding_is_waivable(finding))
			verdict->findings[finding].waived = apply(verdict, finding_name(finding));
	if (verdict->findings[FINDING_TARGET_MISSED].raised)
		waive_miss(verdict);
}
