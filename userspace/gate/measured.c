// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/statistics.h"
#include "gate/measured.h"
#include "measure/thresholds.h"

static const char no_block[] = "there is no counter block";

/* Each figure is a run of its own, so they are taken to be independent. */
static struct rate rate_of(const struct benchmark *benchmark)
{
	double mean = benchmark_mean(benchmark), count = (double)benchmark->count, squares = 0;
	double width;

	for (size_t i = 0; i < benchmark->count; i++)
		squares += pow(benchmark->rate[i] - mean, 2);
	width = estimate_half_width(
		(struct estimate){ mean, sqrt(squares / (count - 1) / count), count - 1 });
	return (struct rate){ mean, width > mean ? 0 : mean - width, mean + width, mean,
			      .drift = NAN };
}

/* Why the figures cannot show @target, or NULL. */
static const char *why_unknown(const struct contract *contract, const struct target *target)
{
	bool is_total = !strcmp(target->key ?: "rate", "rate") ||
			target->figure == FIGURE_TRANSFER_RATE;

	if (target->sense == AT_MOST)
		return "a benchmark's rate does not show it";
	if (!is_total && contract->read_share > 0 && contract->read_share < 1)
		return "the figures are of both directions together";
	return NULL;
}

static void judge(const struct run *run, struct rate rate, struct target_result *result)
{
	static const struct rate unknown = { NAN, NAN, NAN, NAN, .drift = NAN };

	if (result->target.figure == FIGURE_TRANSFER_RATE)
		rate_scale(&rate, 1 / transfer_mix_mean(&run->contract->transfers));
	result->unknown = why_unknown(run->contract, &result->target);
	result->rate = result->unknown ? unknown : rate;
	result->at_best = fmax(result->rate.high, result->rate.mean);
	if (run->seen.problems.count)
		return;
	result->status = target_status_of(result);
	/* One figure has no interval, and may be luck. */
	if (result->status == TARGET_MET && isnan(rate.low))
		result->status = TARGET_INCONCLUSIVE;
}

static void check_figures(const struct benchmark *benchmark, const struct path_evidence *path,
			  struct run *run)
{
	const struct contract *contract = run->contract;
	const struct transfer_mix *transfers = &contract->transfers;
	double ways = benchmark->direction == DIRECTION_BOTH ? 2 : 1;
	double most = ways * link_capacity(contract->design.link), mean = benchmark_mean(benchmark);

	if (path && *path->impossible)
		notes_add(&run->seen.problems, "%s", path->impossible);
	else if (mean > most && !(path && path->link.width))
		notes_add(
			&run->seen.problems,
			"%s cannot cross the declared %s link, so the link is another, or something else was measured, such as a cache%s",
			format_rate(mean).text, link_format(contract->design.link).text,
			benchmark->direction ?
				"" :
				"; if it is the sum of two directions, give --direction both");
	if (transfers->count == 1 && benchmark->transfer_bytes &&
	    benchmark->transfer_bytes != transfers->bytes[0])
		notes_add(&run->workload.faults,
			  "the benchmark's transfers were of %" PRIu64 " B, where %" PRIu64
			  " B is declared",
			  benchmark->transfer_bytes, transfers->bytes[0]);
}

static void add_remarks(const struct benchmark *benchmark, const struct path_evidence *path,
			struct run *run)
{
	struct link declared = run->contract->design.link;

	if (benchmark->is_fastest)
		notes_add(
			&run->seen.remarks,
			"each figure is the fastest of several tests; declare transfer_sizes and read_share to choose one");
	if (path && path->link.width && link_capacity(path->link) != link_capacity(declared))
		notes_add(&run->seen.remarks, "the link is %s, where %s is declared",
			  link_format(path->link).text, link_format(declared).text);
}

void measured_examine(const struct contract *contract, const struct recording *recording,
		      const struct benchmark *benchmark, const struct path_evidence *path,
		      struct run *run)
{
	struct target targets[CONTRACT_MAX_TARGETS];
	unsigned int count = contract_targets(contract, targets);

	memset(run, 0, sizeof(*run));
	run->contract = contract;
	observe_nothing(recording, &run->seen);
	derivation_make(contract, run_device(run), &run->seen.measurement, &run->derivation);
	check_figures(benchmark, path, run);
	add_remarks(benchmark, path, run);
	/* Each direction's share is for the counters to show. */
	for (unsigned int i = 0; i < count; i++) {
		if (i && !targets[i].key)
			continue;
		run->targets[run->target_count].target = targets[i];
		judge(run, rate_of(benchmark), &run->targets[run->target_count++]);
	}
	run_conclude(run);
}

void measured_attribute(const struct run *run, const struct path_evidence *path,
			struct attribution *attribution, struct cause causes[LIMIT_COUNT])
{
	bool by_link = path && *path->link_is_limit;
	enum limit named = by_link ? LIMIT_LINK : LIMIT_UNEXPLAINED;

	for (enum limit limit = LIMIT_NONE + 1; limit < LIMIT_COUNT; limit++) {
		causes[limit] = (struct cause){ .experiment = limit_table[limit].experiment };
		TEXT_SET(causes[limit].why, "%s", no_block);
	}
	TEXT_SET(causes[LIMIT_LINK].declared, "%s", link_format(run->contract->design.link).text);
	if (path && path->link.width)
		TEXT_SET(causes[LIMIT_LINK].deployed, "%s", link_format(path->link).text);
	causes[LIMIT_LINK].hop = path_tightest(&run->seen.recording->path);
	if (run->status == TARGET_UNJUDGED || (!by_link && run->status != TARGET_MISSED))
		return;
	*attribution = (struct attribution){ 1,
					     { named },
					     .unexplained_because = by_link ? NULL : no_block };
	attribution->needs_waiver[named] = true;
	attribution->shown_by[named] = &run->seen.measurement;
	causes[named].status = CAUSE_NAMED;
	if (by_link)
		TEXT_SET(causes[named].why, "%s", path->link_is_limit);
	else
		TEXT_SET(causes[named].why, "with no counter block, only a full link can be named");
	if (!path)
		causes[named].experiment =
			"give --device ADDR or --lspci FILE, to hold the rate against the link";
	else if (path->suspects.count)
		causes[named].experiment = path->suspects.item[0].experiment;
	else if (!by_link)
		causes[named].experiment =
			"give the output of `sudo lspci -vv`, which shows the link";
}
