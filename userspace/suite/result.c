// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <string.h>

#include "base/alloc.h"
#include "suite/result.h"

struct suite_result *suite_result_new(const struct suite *suite)
{
	struct suite_result *result =
		xcalloc(1, sizeof(*result) + suite->count * sizeof(*result->point));

	result->suite = suite;
	return result;
}

void suite_result_free(struct suite_result *result)
{
	for (unsigned int i = 0; i < result->count; i++) {
		free(result->point[i].html);
		free(result->point[i].markdown);
		free(result->point[i].junit);
		free(result->point[i].text);
		json_object_put(result->point[i].json);
	}
	free(result);
}

/* How many times over it is met. A loss of nothing has room without end. */
static double room(const struct target_result *result)
{
	if (result->target.sense == AT_LEAST)
		return result->rate.mean / result->target.bound;
	return result->rate.mean == 0 ? INFINITY : result->target.bound / result->rate.mean;
}

/* The first of those that fare worst; or, if all are met, the one with the least room. */
static const struct target_result *closest_target(const struct run *run)
{
	const struct target_result *closest = NULL;
	enum target_status worst = TARGET_UNJUDGED;

	for (unsigned int i = 0; i < run->target_count; i++) {
		const struct target_result *result = &run->targets[i];
		enum target_status status = run_target_status(run, result);

		if (!result->target.key)
			continue;
		if (!closest || status > worst ||
		    (status == worst && worst == TARGET_MET && room(result) < room(closest))) {
			closest = result;
			worst = status;
		}
	}
	return closest ?: run->targets;
}

static void take_target(struct point_result *point, const struct run *run)
{
	const struct target_result *closest = closest_target(run);
	const struct target *target = &closest->target;

	point->figure = target->key ?: "rate";
	point->measured = figure_format(target->figure, closest->rate.mean);
	point->bound = figure_format(target->figure, target->bound);
}

static void take_findings(struct point_result *point, const struct verdict *verdict)
{
	enum limit limit = attribution_limit(&verdict->attribution);

	for (enum finding finding = 0; finding < FINDING_COUNT; finding++) {
		const struct finding_state *state = &verdict->findings[finding];
		struct remark *remark = state->waived ? &point->waived : &point->cause;
		bool has_limit = finding == FINDING_TARGET_MISSED && limit;

		if (!state->raised)
			continue;
		TEXT_ADD(point->why, "%s%s", *point->why ? ", " : "", finding_name(finding));
		if (has_limit)
			TEXT_ADD(point->why, " by %s", limit_name(limit));
		if (state->waived)
			TEXT_ADD(point->why, " (waived)");
		if (remark->id)
			continue;
		remark->id = has_limit ? limit_name(limit) : finding_name(finding);
		TEXT_SET(remark->text, "%s", has_limit ? verdict->causes[limit].why : state->text);
	}
}

static void take_moved(struct point_result *point)
{
	const char *opening = *point->why ? "; moved: " : "moved: ";

	for (unsigned int i = 0; i < point->baseline.moved_count; i++)
		TEXT_ADD(point->why, "%s%s", i ? ", " : opening,
			 limit_name(point->baseline.moved[i].limit));
}

static void take_place(struct point_result *point, const struct run *run)
{
	const struct recording *recording = run->seen.recording;
	const struct hop *device = run_device(run), *tightest = path_tightest(&recording->path);

	point->transfer_bytes = transfer_mix_mean(&run->contract->transfers);
	point->read_share = run->contract->read_share;
	point->rate = run_rate(run)->mean;
	point->target_rate = (double)contract_tightest_rate(run->contract);
	point->link = (struct ceiling_terms){
		.mps_bytes = device->mps_bytes,
		.mrrs_bytes = device->mrrs_bytes,
		.address_bits = (unsigned int)recording->facts.address_bits,
	};
	if (tightest)
		point->link.link = tightest->link;
}

static void compare_builds(struct suite_result *result, const struct point_result *point)
{
	const struct point_result *first = result->point;

	if (strcmp(point->build_id, first->build_id))
		notes_add(&result->notes,
			  "the points were not all recorded on one build of the device");
}

struct point_result *suite_result_add(struct suite_result *result, const struct verdict *verdict)
{
	const struct recording_facts *facts = &verdict->run.seen.recording->facts;
	struct point_result *point = &result->point[result->count];

	point->point = &result->suite->point[result->count++];
	point->outcome = verdict->outcome;
	point->simulated = facts->simulated;
	point->baseline = verdict->baseline;
	TEXT_SET(point->build_id, "%s", facts->build_id);
	TEXT_SET(point->next_step, "%s", verdict->next_step);
	TEXT_SET(point->note, "%s", verdict->run.seen.remarks.text[0]);
	take_target(point, &verdict->run);
	take_findings(point, verdict);
	take_moved(point);
	take_place(point, &verdict->run);
	compare_builds(result, point);
	if (point->outcome > result->outcome)
		result->outcome = point->outcome;
	return point;
}
