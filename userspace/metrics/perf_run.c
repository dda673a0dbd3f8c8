// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <string.h>

#include "metrics/cpu_metrics.h"
#include "metrics/perf_run.h"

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
	if (is_idle(total) != is_idle(next))
		run->has_idle_intervals = true;
	if (is_idle(next))
		return;
	total->value = is_idle(total) ? next->value : total->value + next->value;
	if (is_idle(total) || total->state == METRIC_COUNTED)
		total->state = next->state;
	total->running = fmin(total->running, next->running);
	if (!*total->unit)
		TEXT_SET(total->unit, "%s", next->unit);
}

/* Intervals list their events in one order, but one may leave out a thread that was idle. */
static struct metric *total_for(struct perf_run *run, const struct metric *metric, double time_s)
{
	struct metric *total = NULL;

	if (!run->has_intervals || time_s > run->time_s) {
		run->intervals++;
		run->position = 0;
	}
	run->has_intervals = true;
	run->time_s = time_s;
	if (run->intervals == 1)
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

int perf_run_add(struct perf_run *run, const struct perf_row *row, uint64_t line,
		 struct error *error)
{
	struct metric metric = metric_of("", unit_of(row), read_count(run, row, line)), *total;

	if (strlen(row->scope) + strlen(row->event) + 2 > sizeof(metric.name))
		return error_set(error, "an event's name is over %d bytes; shorten it with name=",
				 METRIC_NAME_BYTES - 2);
	TEXT_SET(metric.name, "%s%s%s", row->scope, *row->scope ? ":" : "", row->event);
	metric.state = row->state;
	metric.running = row->running;
	run->form = row->form;
	run->ended |= !strcmp(row->event, PERF_ELAPSED);
	run->repeated |= row->repeated;
	total = isnan(row->time_s) ? NULL : total_for(run, &metric, row->time_s);
	if (total) {
		add_interval(run, total, &metric);
		return 0;
	}
	if (!strstr(run->cgroups, row->cgroup))
		TEXT_ADD(run->cgroups, "%s%s", *run->cgroups ? ", " : "", row->cgroup);
	return sample_add(&run->sample, &metric, error);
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
	static const char fix[] = "correct it, or run perf with LC_ALL=C";

	if (run->unreadable.line) {
		error_set(error, "\"%s\" is not a number in any locale; %s", run->unreadable.text,
			  fix);
		return run->unreadable.line;
	}
	for (size_t i = 0; i < ARRAY_SIZE(run->grouped); i++) {
		if (!run->grouped[i].line || !run->is_decimal[i])
			continue;
		error_set(error, "\"%s\" is ambiguous: its %s may mark thousands or decimals; %s",
			  run->grouped[i].text, i ? "comma" : "dot", fix);
		return run->grouped[i].line;
	}
	return 0;
}

/* The least number of rows after which the names repeat to the end. */
static size_t period_of(const struct sample *sample)
{
	for (size_t period = 1; period < sample->count; period++) {
		size_t i = period;

		while (sample->count % period == 0 && i < sample->count &&
		       !strcmp(sample->metric[i].name, sample->metric[i - period].name))
			i++;
		if (i == sample->count)
			return period;
	}
	return sample->count;
}

static int save_rows(const struct metric *rows, size_t count, struct sample_set *set,
		     struct error *error)
{
	struct sample sample = {};
	int failed = 0;

	for (size_t i = 0; !failed && i < count; i++)
		failed = sample_add(&sample, &rows[i], error);
	failed = failed					    ?:
			 cpu_metrics_derive(&sample, error) ?:
							      sample_set_take(set, &sample, error);
	sample_release(&sample);
	return failed;
}

int perf_run_save(const struct perf_run *run, struct sample_set *set, struct error *error)
{
	bool may_be_several = run->form != PERF_TEXT && !run->has_intervals &&
			      !strchr(run->cgroups, ',');
	size_t period = may_be_several ? period_of(&run->sample) : run->sample.count;

	for (size_t first = 0; first < run->sample.count; first += period)
		if (save_rows(run->sample.metric + first, period, set, error))
			return -1;
	setup_note(&set->setup, SETUP_WORKLOAD, "%s", run->command);
	setup_note(&set->setup, SETUP_CGROUPS, "%s", run->cgroups);
	if (run->repeated)
		notes_add(&set->warnings, "Output of perf stat -r counts as one run, since some "
					  "versions print the last run in place of the mean. "
					  "Prefer separate runs.");
	if (run->has_idle_intervals)
		notes_add(&set->warnings, "Totals are over the intervals in which the task ran; "
					  "perf counted nothing in the others.");
	if (run->headed && !run->ended)
		notes_add(&set->warnings, "A run has no elapsed time, so it may be cut short.");
	return 0;
}

void perf_run_clear(struct perf_run *run)
{
	sample_release(&run->sample);
	memset(run, 0, sizeof(*run));
}
