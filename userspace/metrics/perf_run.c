// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <string.h>

#include "base/alloc.h"
#include "metrics/cpu_metrics.h"
#include "metrics/perf_run.h"

#define TWIN_SLACK 0.01

static void doubt(struct perf_doubt *doubt, const struct perf_row *row, uint64_t line)
{
	if (doubt->line)
		return;
	doubt->line = line;
	TEXT_SET(doubt->text, "%s", row->count_text);
}

/*
 * perf prints a count whole, or with two or six decimals, so 1,234 and 1.234 are both 1234.
 * That is in doubt if the run uses the same mark for decimals, or the unit always has some.
 */
static double read_count(struct perf_run *run, const struct perf_row *row, uint64_t line)
{
	struct perf_number count = row->count;
	bool fractional = !strcmp(row->unit, "msec") || !strcmp(row->unit, "Joules");

	if (row->decimal)
		run->is_decimal[row->decimal == ','] = true;
	if (count.doubtful && fractional && run->is_decimal[count.doubtful == ','])
		perf_number_as_decimal(&count);
	if (count.decimal)
		run->is_decimal[count.decimal == ','] = true;
	if (count.doubtful)
		doubt(&run->grouped[count.doubtful == ','], row, line);
	if (count.doubtful && (fractional || row->form != PERF_TEXT))
		run->is_decimal[count.doubtful == ','] = true;
	if (row->state == METRIC_COUNTED && isnan(count.value))
		doubt(&run->unreadable, row, line);
	return count.value;
}

/* Old versions print the clocks in msec with no unit, and some new ones in whole ns. */
static const char *unit_of(const struct perf_row *row)
{
	if (*row->unit || row->state != METRIC_COUNTED ||
	    (strncmp(row->event, "task-clock", 10) && strncmp(row->event, "cpu-clock", 9)))
		return row->unit;
	return row->count.decimal && row->form != PERF_JSON ? "msec" : "ns";
}

/* An interval in which the task never ran is "<not counted>" too, but with nothing missed. */
static bool is_idle(const struct metric *metric)
{
	return metric->state == METRIC_NOT_COUNTED && metric->running >= 1;
}

static void add_interval(struct perf_run *run, struct metric *total, const struct metric *next)
{
	total->intervals++;
	if (is_idle(total) != is_idle(next) && !next->derived)
		run->has_idle_intervals = true;
	if (is_idle(next))
		return;
	total->weight += next->weight;
	if (is_idle(total))
		total->value = next->value;
	else if (total->derived)
		total->value += (next->value - total->value) * next->weight / total->weight;
	else
		total->value += next->value;
	run->has_means |= total->derived;
	if (is_idle(total) || total->state == METRIC_COUNTED)
		total->state = next->state;
	total->running = fmin(total->running, next->running);
	if (!*total->unit)
		TEXT_SET(total->unit, "%s", next->unit);
}

/* An interval whose rows so far were all torn is lost once another one shows. */
static void leave_torn_interval(struct perf_run *run, double next_s)
{
	run->lost_interval |= run->torn_s && run->torn_s != next_s;
	run->torn_s = 0;
}

/* Intervals are of one length, but for the last. */
static void enter_interval(struct perf_run *run, double time_s)
{
	double length_s = time_s - run->time_s;

	if (run->has_intervals && !(length_s > 0))
		return;
	leave_torn_interval(run, time_s);
	run->weight = run->has_intervals ? fmin(1, length_s / run->length_s) : 1;
	run->has_intervals = true;
	run->intervals++;
	run->position = 0;
	run->time_s = time_s;
	run->length_s = length_s;
}

void perf_run_miss_row(struct perf_run *run, double time_s)
{
	run->has_torn_row = true;
	run->in_torn_row = true;
	if (time_s == run->time_s)
		return;
	leave_torn_interval(run, time_s);
	run->torn_s = time_s;
}

/* Intervals list their events in one order, but one may leave out a thread that was idle. */
static struct metric *total_for(struct perf_run *run, const struct metric *metric)
{
	struct metric *total = NULL;

	if (run->intervals <= 1)
		return NULL;
	if (run->position < run->sample.count &&
	    !strcmp(run->sample.metric[run->position].name, metric->name))
		total = &run->sample.metric[run->position];
	else
		total = sample_find(&run->sample, metric->name, 0, run->position);
	if (total)
		run->position = total - run->sample.metric + 1;
	return total;
}

static int add_figure(struct perf_run *run, struct metric *metric, struct error *error)
{
	struct metric *total = total_for(run, metric);

	metric->intervals = run->has_intervals;
	metric->weight = is_idle(metric) ? 0 : run->weight;
	if (total)
		add_interval(run, total, metric);
	else if (sample_add(&run->sample, metric, error))
		return -1;
	if (run->group_size < PERF_RUN_MAX_GROUP)
		run->group[run->group_size++] = total ? (size_t)(total - run->sample.metric) :
							run->sample.count - 1;
	return 0;
}

static int add_count(struct perf_run *run, const struct perf_row *row, uint64_t line,
		     struct error *error)
{
	struct metric metric = metric_of("", unit_of(row), read_count(run, row, line));

	if (strlen(row->scope) + strlen(row->event) + 2 > sizeof(metric.name))
		return error_set(error, "an event's name is over %d bytes; shorten it with name=",
				 METRIC_NAME_BYTES - 2);
	TEXT_SET(metric.name, "%s%s%s", row->scope, *row->scope ? ":" : "", row->event);
	metric.state = row->state;
	metric.running = row->is_undefined ? 0 : row->running;
	run->ended |= !strcmp(row->event, PERF_ELAPSED);
	if (!strstr(run->cgroups, row->cgroup))
		TEXT_JOIN(run->cgroups, ", ", "%s", row->cgroup);
	return add_figure(run, &metric, error);
}

static int add_metric(struct perf_run *run, const struct perf_row *row, struct error *error)
{
	struct metric metric = metric_of("", row->metric.unit, row->metric.value);

	TEXT_SET(metric.name, "%s%s%s", row->scope, *row->scope ? ":" : "", row->metric.name);
	if (*run->leader.pmu)
		TEXT_ADD(metric.name, " [%s]", run->leader.pmu);
	metric.derived = true;
	if (isnan(metric.value))
		metric.state = METRIC_NOT_COUNTED;
	else
		metric.running = fmin(row->running, run->leader.running);
	return add_figure(run, &metric, error);
}

static bool goes_on(const struct perf_row *row)
{
	return !*row->event && !row->starts_group;
}

void perf_run_complete(const struct perf_run *run, struct perf_row *row)
{
	if (!goes_on(row) || !run->first.line || row->form != run->form)
		return;
	/* In text, the line that has the share is the last of its event. */
	row->starts_group = run->leader.is_time ||
			    (row->form == PERF_TEXT && run->leader.running < 1);
	if (isnan(row->time_s))
		row->time_s = run->leader.time_s;
	if (!*row->scope)
		TEXT_SET(row->scope, "%s", run->leader.scope);
}

static void share_out(struct perf_run *run, double running)
{
	run->leader.running = running;
	for (size_t i = 0; i < run->group_size; i++) {
		struct metric *metric = &run->sample.metric[run->group[i]];

		if (!metric->derived || !is_idle(metric))
			metric->running = fmin(metric->running, running);
	}
}

int perf_run_add(struct perf_run *run, const struct perf_row *row, uint64_t line,
		 struct error *error)
{
	if (goes_on(row) && run->first.line) {
		if (row->running < 1)
			share_out(run, row->running);
	} else {
		run->leader = *row;
		run->group_size = 0;
		perf_row_take_pmu(&run->leader, row->event);
	}
	if (!run->first.line) {
		run->first.line = line;
		TEXT_SET(run->first.text, "%s %s", row->count_text,
			 *row->event ? row->event : row->metric.name);
	}
	run->form = row->form;
	run->in_torn_row = false;
	run->repeated |= row->repeated;
	run->has_table |= row->in_table;
	run->has_threads |= row->of_thread;
	if (!isnan(row->time_s))
		enter_interval(run, row->time_s);
	if (*row->event && add_count(run, row, line, error))
		return -1;
	if (*row->metric.name)
		return add_metric(run, row, error);
	return 0;
}

bool perf_run_is_over(const struct perf_run *run, const struct perf_row *row)
{
	if (!run->sample.count)
		return false;
	if (row->form != run->form || run->has_intervals != !isnan(row->time_s))
		return true;
	if (run->ended)
		return !row->is_time || sample_find(&run->sample, row->event, 0, 0);
	return row->time_s < run->time_s;
}

uint64_t perf_run_check(const struct perf_run *run, struct error *error)
{
	if (run->unreadable.line) {
		error_set(
			error,
			"\"%s\" is not a number in any locale; correct it, or run perf with LC_ALL=C",
			run->unreadable.text);
		return run->unreadable.line;
	}
	for (size_t i = 0; i < ARRAY_SIZE(run->grouped); i++) {
		if (!run->grouped[i].line || !run->is_decimal[i])
			continue;
		error_set(
			error,
			"\"%s\" is ambiguous: its %s may mark thousands or decimals; correct it, or run perf with LC_ALL=C",
			run->grouped[i].text, i ? "comma" : "dot");
		return run->grouped[i].line;
	}
	return 0;
}

/*
 * The least number of events after which their names repeat to the end. @at has the place of
 * each in the sample.
 */
static size_t period_of(const struct metric *metric, const size_t *at, size_t count)
{
	for (size_t period = 1; period < count; period++) {
		size_t i = period;

		while (count % period == 0 && i < count &&
		       !strcmp(metric[at[i]].name, metric[at[i - period]].name))
			i++;
		if (i == count)
			return period;
	}
	return count;
}

/* perf leaves out a metric that it cannot work out, so runs are told apart by their events. */
static size_t list_events(const struct sample *sample, size_t *at)
{
	size_t count = 0;

	for (size_t i = 0; i < sample->count; i++)
		if (!sample->metric[i].derived)
			at[count++] = i;
	if (count)
		return count;
	for (; count < sample->count; count++)
		at[count] = count;
	return count;
}

/* A hybrid CPU has an event once for each type of core, and the two share out the task's time. */
static bool are_twins(const struct metric *metric, const size_t *at, size_t count)
{
	return count == 2 && fabs(metric[at[0]].running + metric[at[1]].running - 1) < TWIN_SLACK;
}

static int save_rows(const struct metric *rows, size_t count, struct sample_set *set,
		     struct error *error)
{
	struct sample sample = {};
	bool failed = false;

	for (size_t i = 0; !failed && i < count; i++)
		failed = sample_add(&sample, &rows[i], error);
	failed = failed || cpu_metrics_derive(&sample, error) ||
		 sample_set_take(set, &sample, error);
	sample_release(&sample);
	return failed ? -1 : 0;
}

static int save_runs(const struct perf_run *run, struct sample_set *set, struct error *error)
{
	const struct sample *all = &run->sample;
	size_t *at = xcalloc(all->count + 1, sizeof(*at)), count = list_events(all, at);
	size_t period = count, start = 0;
	int failed = 0;

	if (!run->headed && !run->has_intervals && !strchr(run->cgroups, ',') &&
	    (run->form != PERF_TEXT || !are_twins(all->metric, at, count)))
		period = period_of(all->metric, at, count);
	at[count] = all->count;
	for (size_t next = period; !failed && start < all->count; next += period) {
		failed = save_rows(all->metric + start, at[next] - start, set, error);
		start = at[next];
	}
	free(at);
	return failed;
}

/* A total that lacks an interval is unknown. Returns the name of one such, or NULL. */
static const char *drop_partial_totals(struct perf_run *run)
{
	unsigned int intervals = run->intervals + (run->lost_interval || run->torn_s);
	const char *name = NULL;

	/* perf itself leaves out an idle thread. */
	if (!run->has_intervals || (run->has_threads && !run->has_torn_row))
		return NULL;
	for (size_t i = 0; i < run->sample.count; i++) {
		struct metric *total = &run->sample.metric[i];

		if (total->derived || total->state != METRIC_COUNTED ||
		    total->intervals >= intervals)
			continue;
		total->state = METRIC_NOT_COUNTED;
		total->value = NAN;
		name = name ?: total->name;
	}
	return name;
}

int perf_run_save(struct perf_run *run, struct sample_set *set, struct error *error)
{
	const char *partial = drop_partial_totals(run);

	if (save_runs(run, set, error))
		return -1;
	setup_note(&set->setup, SETUP_WORKLOAD, "%s", run->command);
	setup_note(&set->setup, SETUP_CGROUPS, "%s", run->cgroups);
	if (run->repeated)
		notes_add(&set->warnings, "Output of perf stat -r counts as one run, since some "
					  "versions print the last run in place of the mean. "
					  "Prefer separate runs.");
	if (partial)
		notes_add(
			&set->warnings,
			"An interval lacks its row of %s, so that total is unknown. A program that prints while perf does can tear a row; save perf's output with -o FILE.",
			partial);
	if (run->has_idle_intervals)
		notes_add(&set->warnings, "Totals are over the intervals in which the task ran; "
					  "perf counted nothing in the others.");
	if (run->has_means)
		notes_add(
			&set->warnings,
			"perf's metrics are means over the intervals, which for a ratio is not that of the whole run.");
	if (run->headed && !run->ended)
		notes_add(&set->warnings, "A run has no elapsed time, so it may be cut short.");
	return 0;
}

void perf_run_clear(struct perf_run *run)
{
	sample_release(&run->sample);
	memset(run, 0, sizeof(*run));
}
