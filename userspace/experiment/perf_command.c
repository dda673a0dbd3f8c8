// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/alloc.h"
#include "experiment/perf_command.h"
#include "metrics/cpu_metrics.h"

/* perf stat -o FILE -e EVENTS -- */
#define PERF_WORDS 7

static void add_event(struct perf_counter *counter, const char *name)
{
	char listed[sizeof(counter->events) + 2], wanted[METRIC_NAME_BYTES + 2];

	if (!strstr(TEXT_SET(listed, ",%s,", counter->events), TEXT_SET(wanted, ",%s,", name)))
		TEXT_JOIN(counter->events, ",", "%s", name);
}

static void list_events(struct perf_counter *counter, const struct plan *plan, uint64_t metrics)
{
	*counter->events = '\0';
	for (unsigned int i = 0; i < plan->metric_count; i++) {
		const struct cpu_ratio *ratio = cpu_ratio_find(plan->metric[i].name);

		if (!(metrics >> i & 1))
			continue;
		add_event(counter, ratio ? ratio->part : plan->metric[i].name);
		if (ratio)
			add_event(counter, ratio->whole);
	}
}

void perf_command_init(struct perf_command *perf, const struct plan *plan, struct perf_split split,
		       const char *stem)
{
	TEXT_SET(perf->counter[PERF_SYSTEM].output, "%s.system.perf", stem);
	TEXT_SET(perf->counter[PERF_TASK].output, "%s.perf", stem);
	TEXT_SET(perf->status, "%s.status", stem);
	for (enum perf_scope scope = 0; scope < PERF_SCOPES; scope++)
		list_events(&perf->counter[scope], plan, split.metrics[scope]);
}

/* perf exits with 0 if a signal killed the command, so a shell saves the true status. */
char **perf_command_wrap(struct perf_command *perf, char *const *argv)
{
	char *const shell[] = { "/bin/sh", "-c", "(exec \"$@\"); echo $? >\"$0\"", perf->status };
	char **wrapped, **next;
	size_t count = 0;

	while (argv[count])
		count++;
	wrapped =
		xcalloc(PERF_SCOPES * PERF_WORDS + ARRAY_SIZE(shell) + count + 1, sizeof(*wrapped));
	next = wrapped;
	for (enum perf_scope scope = 0; scope < PERF_SCOPES; scope++) {
		struct perf_counter *counter = &perf->counter[scope];
		char *const words[PERF_WORDS] = { "perf", "stat",	   "-o", counter->output,
						  "-e",	  counter->events, "--" };

		if (*counter->events)
			next = mempcpy(next, words, sizeof(words));
	}
	memcpy(mempcpy(next, shell, sizeof(shell)), argv, count * sizeof(*argv));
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

void perf_command_remove_files(const struct perf_command *perf)
{
	for (enum perf_scope scope = 0; scope < PERF_SCOPES; scope++)
		unlink(perf->counter[scope].output);
	unlink(perf->status);
}
