// SPDX-License-Identifier: GPL-2.0-or-later
#include <getopt.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "refdev/count.h"
#include "study.h"

#define EXIT_MISSED 1
#define EXIT_TROUBLE 2
#define MAX_COUNT 1000000000

static const char usage[] =
	"Usage: accuracy [OPTION]...\n"
	"\n"
	"Measures how often pcie-gate names a true limit, its interval holds, and its\n"
	"predictions come true.\n"
	"\n"
	"  --first-seed N     default 2000000; seeds below that are for tuning the gate\n"
	"  --trials N         random devices whose limit is to be named (default 1000)\n"
	"  --interval-runs N  jittered runs for the interval (default 200)\n"
	"  --predictions N    devices of each kind to change and rerun (default 120)\n"
	"  --list wrong|all   print those cases, with what reproduces them\n"
	"  --keep FOLDER      keep each contract and recording there\n"
	"  --gate PROGRAM     default build/pcie-gate\n"
	"\n"
	"Example: accuracy --first-seed 1 --interval-runs 0 --predictions 0 --list wrong\n";

static const struct option options[] = {
	{ "first-seed", required_argument, NULL, 's' },
	{ "trials", required_argument, NULL, 't' },
	{ "interval-runs", required_argument, NULL, 'i' },
	{ "predictions", required_argument, NULL, 'p' },
	{ "list", required_argument, NULL, 'l' },
	{ "keep", required_argument, NULL, 'k' },
	{ "gate", required_argument, NULL, 'g' },
	{ "help", no_argument, NULL, 'h' },
	{ 0 },
};

static int take_option(struct study *study, int id, struct error *error)
{
	switch (id) {
	case 's':
		return count_parse("--first-seed", optarg, 0, MAX_COUNT, &study->first_seed, error);
	case 't':
		return count_parse("--trials", optarg, 0, MAX_COUNT, &study->trials, error);
	case 'i':
		return count_parse("--interval-runs", optarg, 0, MAX_COUNT, &study->interval_runs,
				   error);
	case 'p':
		return count_parse("--predictions", optarg, 0, MAX_COUNT, &study->predicted_devices,
				   error);
	case 'l':
		study->lists_wrong = !strcmp(optarg, "wrong");
		study->lists_all = !strcmp(optarg, "all");
		if (study->lists_wrong || study->lists_all)
			return 0;
		return error_set(error, "bad --list \"%s\"; use wrong or all", optarg);
	case 'k':
		study->folder = optarg;
		study->keeps_files = true;
		return 0;
	case 'g':
		study->gate = optarg;
		return 0;
	case 'h':
		exit(fputs(usage, stdout) < 0);
	default:
		return error_set(error, "see accuracy --help");
	}
}

static int run_studies(const struct study *study, struct error *error)
{
	const struct {
		uint64_t size;
		int (*run)(const struct study *study, struct error *error);
	} studies[] = {
		{ study->trials, study_limits },
		{ study->interval_runs, study_interval },
		{ study->predicted_devices, study_predict },
	};
	int total = 0;

	for (size_t i = 0; i < ARRAY_SIZE(studies); i++) {
		int missed = studies[i].size ? studies[i].run(study, error) : 0;

		if (missed < 0)
			return -1;
		total += missed;
	}
	return total;
}

/* After a failure the scratch folder stays, with the files that caused it. */
static int run(struct study *study, struct error *error)
{
	static char scratch[PATH_MAX];
	const char *parent = getenv("TMPDIR");
	int missed;

	if (!study->keeps_files)
		study->folder = mkdtemp(TEXT_SET(scratch, "%s/accuracy-XXXXXX", parent ?: "/tmp"));
	if (!study->folder)
		return error_set(error, "cannot make %s: %s", scratch, strerror(errno));
	study->model = model_new();
	missed = study->model ? run_studies(study, error) : error_set(error, "out of memory");
	model_free(study->model);
	if (!study->keeps_files)
		rmdir(scratch);
	return missed;
}

int main(int argc, char **argv)
{
	struct study study = {
		.gate = "build/pcie-gate",
		.first_seed = 2000000,
		.trials = 1000,
		.interval_runs = 200,
		.predicted_devices = 120,
	};
	struct error error;
	int missed = 0, id;

	setlinebuf(stdout);
	while (!missed && (id = getopt_long(argc, argv, "", options, NULL)) != -1)
		missed = take_option(&study, id, &error);
	if (!missed && optind < argc)
		missed = error_set(&error, "unexpected \"%s\"; see accuracy --help", argv[optind]);
	if (!missed)
		missed = run(&study, &error);
	if (missed >= 0)
		return missed ? EXIT_MISSED : 0;
	fprintf(stderr, "accuracy: %s\n", error.text);
	return EXIT_TROUBLE;
}
