// SPDX-License-Identifier: GPL-2.0-or-later
#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/alloc.h"
#include "experiment/captured.h"
#include "experiment/perf_check.h"
#include "metrics/cpu_metrics.h"
#include "metrics/perf_row.h"
#include "metrics/perf_stat.h"
#include "os/process.h"

/* perf's exit status for a command line that it cannot parse. */
#define PERF_USAGE_STATUS 129

/* Each but the first comes with an error. */
enum finding {
	FOUND_COUNTED,
	FOUND_NOT_HERE,
	FOUND_WRONG,
};

struct asking {
	const struct plan *plan;
	char folder[PATH_MAX];
	struct sample_set *set; /* ends with the counts that perf gave last */
	struct error *error;
};

/* Whether they differ only in case, in marks, or in an ending of a letter or so. */
static bool is_like(const char *a, const char *b)
{
	while (*a && *b) {
		if (!isalnum((unsigned char)*a))
			a++;
		else if (!isalnum((unsigned char)*b))
			b++;
		else if (tolower((unsigned char)*a++) != tolower((unsigned char)*b++))
			return false;
	}
	return strlen(a) + strlen(b) <= 2;
}

static enum finding unknown_name(const char *name, struct error *error)
{
	/* An event that is given by its codes has no name to look up. */
	if (strchr(name, '/') && strchr(name, '=')) {
		error_set(error,
			  "perf cannot count %s: this machine lacks its PMU, or one of its terms",
			  name);
		return FOUND_NOT_HERE;
	}
	error_set(
		error,
		"perf cannot count %s: it is no event of `perf list`, nor a metric that `pcie-gate experiment --template` lists",
		name);
	for (size_t i = 0; plan_own_metric(i); i++)
		if (is_like(name, plan_own_metric(i)))
			TEXT_ADD(error->text, "; did you mean %s?", plan_own_metric(i));
	return FOUND_WRONG;
}

static enum finding run_perf(struct asking *asking, struct perf_command *perf, const char *what)
{
	char *const nothing[] = { "true", NULL };
	char **argv = perf_command_wrap(perf, nothing), log[PATH_MAX], said[CAPTURED_QUOTE_BYTES];
	int output = captured_open(TEXT_SET(log, "%s/log", asking->folder), asking->error);
	struct process_result result = {};
	bool failed = output < 0 || process_run(argv, output, 0, &result, asking->error);

	captured_quote_start(log, said);
	captured_close(output);
	unlink(log);
	free(argv);
	if (failed || (result.stop_signal && error_set(asking->error, "interrupted")))
		return FOUND_WRONG;
	if (!perf_command_take_status(perf))
		return FOUND_COUNTED;
	if (result.status == PERF_USAGE_STATUS && !strstr(said, "ermission"))
		return unknown_name(what, asking->error);
	error_set(asking->error, "perf cannot count %s here: \"%s\"", what, said);
	return FOUND_NOT_HERE;
}

static enum finding count(struct asking *asking, uint64_t metrics, const char *what)
{
	const struct perf_split split = { { [PERF_TASK] = metrics } };
	struct perf_command perf;
	enum finding finding;
	char stem[PATH_MAX];

	perf_command_init(&perf, asking->plan, split, TEXT_SET(stem, "%s/check", asking->folder));
	finding = run_perf(asking, &perf, what);
	if (!finding &&
	    perf_stat_read_file(perf.counter[PERF_TASK].output, asking->set, asking->error))
		finding = FOUND_NOT_HERE;
	perf_command_remove_files(&perf);
	return finding;
}

static const struct metric *last_count(const struct asking *asking, unsigned int index)
{
	return perf_command_find(&asking->set->sample[asking->set->count - 1],
				 asking->plan->metric[index].name);
}

static enum finding ask_alone(struct asking *asking, unsigned int index)
{
	const char *name = asking->plan->metric[index].name;
	enum finding finding;

	if (process_check_program("perf", asking->error)) {
		error_set(
			asking->error,
			"%s would come from perf, which is missing; install linux-perf, or use a metric that `pcie-gate experiment --template` lists",
			name);
		if (perf_event_is_likely(name) || cpu_ratio_find(name))
			return FOUND_NOT_HERE;
		return FOUND_WRONG;
	}
	finding = count(asking, (uint64_t)1 << index, name);
	if (finding)
		return finding;
	if (!last_count(asking, index)) {
		error_set(
			asking->error,
			"perf prints no count called %s; name it as `perf stat -e EVENT true` does",
			name);
		return FOUND_WRONG;
	}
	if (last_count(asking, index)->state != METRIC_NOT_SUPPORTED)
		return FOUND_COUNTED;
	error_set(asking->error,
		  "%s is not supported on this machine; choose another metric, such as task-clock",
		  name);
	return FOUND_NOT_HERE;
}

/* With no @warnings, each event must count. */
static int ask_each(struct asking *asking, struct notes *warnings, uint64_t *metrics)
{
	for (unsigned int i = 0; i < asking->plan->metric_count; i++) {
		enum finding finding;

		if (asking->plan->metric[i].source != SOURCE_PERF)
			continue;
		finding = ask_alone(asking, i);
		if (finding == FOUND_WRONG || (finding && !warnings))
			return -1;
		if (finding)
			notes_add(warnings, "%s", asking->error->text);
		*metrics |= (uint64_t)1 << i;
	}
	return 0;
}

/* One that counts alone, but not beside the others, is of the whole machine. */
static int ask_together(struct asking *asking, struct perf_split *split)
{
	uint64_t all = split->metrics[PERF_TASK];

	if (count(asking, all, "the plan's events together"))
		return -1;
	for (unsigned int i = 0; i < asking->plan->metric_count; i++) {
		const struct metric *metric = all >> i & 1 ? last_count(asking, i) : NULL;

		if (metric && metric->state == METRIC_NOT_SUPPORTED)
			split->metrics[PERF_SYSTEM] |= (uint64_t)1 << i;
	}
	split->metrics[PERF_TASK] &= ~split->metrics[PERF_SYSTEM];
	return 0;
}

static int ask(const struct plan *plan, struct notes *warnings, struct perf_split *split,
	       struct error *error)
{
	struct asking asking = { plan, .error = error };
	bool failed;

	*split = (struct perf_split){};
	if (!plan_uses(plan, SOURCE_PERF))
		return 0;
	if (!mkdtemp(TEXT_SET(asking.folder, "%s/pcie-gate.XXXXXX", getenv("TMPDIR") ?: "/tmp")))
		return error_set(error, "cannot create %.500s: %s; set TMPDIR", asking.folder,
				 strerror(errno));
	asking.set = xcalloc(1, sizeof(*asking.set));
	failed = ask_each(&asking, warnings, &split->metrics[PERF_TASK]) ||
		 (!warnings && ask_together(&asking, split));
	sample_set_free(asking.set);
	rmdir(asking.folder);
	return failed ? -1 : 0;
}

int perf_check_counting(const struct plan *plan, struct perf_split *split, struct error *error)
{
	return ask(plan, NULL, split, error);
}

int perf_check_names(const struct plan *plan, struct notes *warnings, struct error *error)
{
	struct perf_split split;

	return ask(plan, warnings, &split, error);
}
