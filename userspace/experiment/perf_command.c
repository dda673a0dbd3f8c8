// SPDX-License-Identifier: GPL-2.0-or-later
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/alloc.h"
#include "experiment/perf_command.h"
#include "metrics/cpu_metrics.h"
#include "metrics/perf_stat.h"
#include "os/process.h"

static void add_event(struct perf_command *perf, const char *name)
{
	char listed[sizeof(perf->events) + 2], wanted[METRIC_NAME_BYTES + 2];

	if (!strstr(TEXT_SET(listed, ",%s,", perf->events), TEXT_SET(wanted, ",%s,", name)))
		TEXT_ADD(perf->events, "%s%s", *perf->events ? "," : "", name);
}

void perf_command_init(struct perf_command *perf, const struct plan *plan, const char *stem)
{
	TEXT_SET(perf->output, "%s.perf", stem);
	TEXT_SET(perf->status, "%s.status", stem);
	*perf->events = '\0';
	for (unsigned int i = 0; i < plan->metric_count; i++) {
		const struct cpu_ratio *ratio = cpu_ratio_find(plan->metric[i].name);

		if (ratio) {
			add_event(perf, ratio->part);
			add_event(perf, ratio->whole);
		} else if (plan->metric[i].source == SOURCE_PERF) {
			add_event(perf, plan->metric[i].name);
		}
	}
}

/* perf exits with 0 if a signal killed the command, so a shell saves the true status. */
char **perf_command_wrap(struct perf_command *perf, char *const *argv)
{
	char *script = "(exec \"$@\"); echo $? >\"$0\"";
	char *const prefix[] = { "perf", "stat",    "-o", perf->output, "-e",	     perf->events,
				 "--",	 "/bin/sh", "-c", script,	perf->status };
	size_t count = 0;
	char **wrapped;

	while (argv[count])
		count++;
	wrapped = xcalloc(ARRAY_SIZE(prefix) + count + 1, sizeof(*wrapped));
	memcpy(mempcpy(wrapped, prefix, sizeof(prefix)), argv, count * sizeof(*argv));
	return wrapped;
}

int perf_command_take_status(const struct perf_command *perf)
{
	FILE *in = fopen(perf->status, "re");
	char text[16];
	int status;

	if (!in)
		return -1;
	status = fgets(text, sizeof(text), in) ? (int)strtol(text, NULL, 10) : -1;
	fclose(in);
	unlink(perf->status);
	return status;
}

const struct metric *perf_command_find(const struct sample *sample, const char *name)
{
	char user[METRIC_NAME_BYTES + 2];

	TEXT_SET(user, "%s%s", name, strpbrk(name, "/:") ? "u" : ":u");
	return sample_find(sample, name, 0, 0) ?: sample_find(sample, user, 0, 0);
}

static int check_counts(const struct plan *plan, const struct sample *sample, struct error *error)
{
	for (unsigned int i = 0; i < plan->metric_count; i++) {
		const char *name = plan->metric[i].name;
		const struct metric *metric = perf_command_find(sample, name);

		if (plan->metric[i].source != SOURCE_PERF)
			continue;
		if (!metric)
			return error_set(error, "perf prints no count called %s; name it as %s",
					 name, "`perf stat -e EVENT true` does");
		if (metric->state == METRIC_NOT_SUPPORTED)
			return error_set(error, "%s is not supported on this machine; %s", name,
					 "choose another metric, such as task-clock");
	}
	return 0;
}

static int try_counting(const struct plan *plan, struct perf_command *perf, struct error *error)
{
	char *const nothing[] = { "true", NULL };
	char **argv = perf_command_wrap(perf, nothing);
	struct sample_set *set = xcalloc(1, sizeof(*set));
	struct process_result result = {};
	int failed = process_run(argv, STDERR_FILENO, 0, &result, error);

	if (!failed && result.stop_signal)
		failed = error_set(error, "interrupted");
	if (!failed && perf_command_take_status(perf))
		failed = error_set(
			error,
			"perf cannot count %.300s, for the reason above; a metric is "
			"an event of `perf list`, or one that `pcie-gate experiment --template` lists",
			perf->events);
	if (!failed && (perf_stat_read_file(perf->output, set, error) ||
			check_counts(plan, set->sample, error)))
		failed = -1;
	sample_set_free(set);
	free(argv);
	return failed;
}

int perf_command_check(const struct plan *plan, struct error *error)
{
	char folder[PATH_MAX], stem[PATH_MAX];
	struct perf_command perf;
	int failed;

	perf_command_init(&perf, plan, "");
	if (process_check_program("perf", error))
		return error_set(
			error, "%.300s would come from perf, which is missing; install %s",
			perf.events,
			"linux-perf, or use a metric that `pcie-gate experiment --template` lists");
	if (!mkdtemp(TEXT_SET(folder, "%s/pcie-gate.XXXXXX", getenv("TMPDIR") ?: "/tmp")))
		return error_set(error, "cannot create %.500s: %s; set TMPDIR", folder,
				 strerror(errno));
	perf_command_init(&perf, plan, TEXT_SET(stem, "%s/check", folder));
	failed = try_counting(plan, &perf, error);
	unlink(perf.status);
	unlink(perf.output);
	rmdir(folder);
	return failed;
}
