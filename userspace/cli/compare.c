// SPDX-License-Identifier: GPL-2.0-or-later
#include <string.h>
#include <sys/stat.h>

#include "base/alloc.h"
#include "base/quantity.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "compare/comparison_report.h"
#include "metrics/sample_file.h"

static int check_distinct(const struct words *files, struct error *error)
{
	static struct stat seen[WORDS_MAX];

	for (unsigned int i = 0; i < files->count; i++) {
		if (stat(files->word[i], &seen[i]))
			return 0;
		for (unsigned int j = 0; j < i; j++)
			if (seen[i].st_ino == seen[j].st_ino && seen[i].st_dev == seen[j].st_dev)
				return error_set(
					error,
					"%s is twice on one side, and would count as two runs; give it once",
					files->word[i]);
	}
	return 0;
}

static int read_side(const struct words *files, const struct benchmark_choice *choice,
		     struct sample_set *set, struct error *error)
{
	if (check_distinct(files, error))
		return -1;
	for (unsigned int i = 0; i < files->count; i++) {
		command_progress("reading %s", files->word[i]);
		if (sample_file_read(files->word[i], choice, set, error))
			return -1;
	}
	command_progress_end();
	return 0;
}

/* One file with two runs in it, as people paste them: before, and after. */
static int split_pair(struct sample_set *a, struct sample_set *b, struct error *error)
{
	if (a->count != 2)
		return error_set(
			error,
			"with no --vs, the file must hold two runs, not %zu; write compare A... --vs B...",
			a->count);
	for (enum setup_item item = 0; item < SETUP_COUNT; item++) {
		struct setup_value *value = &a->setup.item[item];

		setup_note(&b->setup, item, "%s", *value->other ? value->other : value->first);
		*value->other = '\0';
	}
	return sample_set_take(b, &a->sample[--a->count], error);
}

static int print_comparison(const struct sample_set *a, const struct sample_set *b, bool json,
			    struct error *error)
{
	struct comparison comparison;
	struct document document = {};
	int failed = comparison_make(a, b, &comparison, error);

	if (!failed && json) {
		json_print(stdout, comparison_to_json(&comparison));
	} else if (!failed) {
		comparison_describe(&document, &comparison);
		command_print(&document);
	}
	comparison_release(&comparison);
	return failed;
}

static int compare(const struct words *before, const struct words *after,
		   const struct benchmark_choice *choice, bool json)
{
	struct sample_set *a = xcalloc(1, sizeof(*a)), *b = xcalloc(1, sizeof(*b));
	struct error error;
	bool failed =
		read_side(before, choice, a, &error) ||
		(after->count ? read_side(after, choice, b, &error) : split_pair(a, b, &error)) ||
		print_comparison(a, b, json, &error);

	sample_set_free(a);
	sample_set_free(b);
	if (failed)
		return command_fail(&error);
	return EXIT_OK;
}

static unsigned int count_standard_inputs(const struct words *files)
{
	unsigned int count = 0;

	for (unsigned int i = 0; i < files->count; i++)
		count += !strcmp(files->word[i], "-");
	return count;
}

static int run(const struct command *command, int argc, char **argv)
{
	struct benchmark_choice choice = {};
	const char *direction = NULL, *device = NULL;
	struct words after = {};
	const struct cli_option options[] = {
		{ "vs", NULL, "the files that follow are B's", .rest = &after },
		{ "direction", "WAY", "of a benchmark's rates, the device's read, write or both",
		  .text = &direction },
		{ "transfer", "SIZE", "of a benchmark's sizes, this one",
		  .parse = quantity_parse_size, .number = &choice.transfer_bytes },
		{ "device", "ADDRESS", "of a benchmark's devices, this one", .text = &device },
		{},
	};
	struct arguments arguments = { .min_operands = 1, .max_operands = WORDS_MAX };
	struct address address;
	struct error error;

	options_parse(command, options, argc, argv, &arguments);
	if (!after.count && arguments.operands.count > 1)
		return options_error(command, "put --vs between the files of A and those of B");
	if (count_standard_inputs(&arguments.operands) + count_standard_inputs(&after) > 1)
		return options_error(command, "only one file can be standard input");
	if (direction && direction_parse(direction, &choice.direction, &error))
		return command_error("--direction: %s", error.text);
	if (device && address_parse(device, &address, &error))
		return command_error("--device: %s", error.text);
	choice.device = device ? &address : NULL;
	return compare(&arguments.operands, &after, &choice, arguments.json);
}

const struct command compare_command = {
	.name = "compare",
	.summary = "Show what changed between runs, from evidence, perf stat or a benchmark",
	.usage = "A... --vs B...\nFILE",
	.details =
		"Two or more runs a side give each change a 95% interval. A FILE alone must hold\n"
		"two runs: A, then B. The rate in the output of fio, iperf3, dd, nvbandwidth or\n"
		"perftest is the metric workload_rate.",
	.example = "pcie-gate compare before-*.txt --vs after-*.txt",
	.run = run,
};
