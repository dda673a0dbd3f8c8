// SPDX-License-Identifier: GPL-2.0-or-later
#include <getopt.h>
#include <string.h>
#include <sys/stat.h>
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
	"predictions come true. A count of 0 leaves a study out.\n"
	"\n"
	"  --first-seed N     default 3000000, and 2000000 for tidy devices and predictions;\n"
	"                     seeds below that are for tuning the gate\n"
	"  --trials N         tidy devices whose limit is to be named (default 1000)\n"
	"  --untidy-trials N  devices that burst, pause, slow down or hang (default 1600)\n"
	"  --interval-runs N  jittered runs for the interval (default 200)\n"
	"  --predictions N    devices of each kind to change and rerun (default 120)\n"
	"  --keep FOLDER      simulate the trials that it lacks into it, and score it\n"
	"  --simulate FOLDER  the same, but score nothing\n"
	"  --score FOLDER     score every trial that it holds, and simulate nothing\n"
	"  --all-taps         leave out the scores with fewer taps\n"
	"  --list wrong|all   print those cases, with what reproduces them\n"
	"  --gate PROGRAM     default build/pcie-gate\n"
	"\n"
	"Example: accuracy --first-seed 1 --simulate trials\n"
	"         accuracy --score trials --list wrong\n";

static const struct option options[] = {
	{ "first-seed", required_argument, NULL, 's' },
	{ "trials", required_argument, NULL, 't' },
	{ "untidy-trials", required_argument, NULL, 'u' },
	{ "interval-runs", required_argument, NULL, 'i' },
	{ "predictions", required_argument, NULL, 'p' },
	{ "keep", required_argument, NULL, 'k' },
	{ "simulate", required_argument, NULL, 'm' },
	{ "score", required_argument, NULL, 'c' },
	{ "all-taps", no_argument, NULL, 'a' },
	{ "list", required_argument, NULL, 'l' },
	{ "gate", required_argument, NULL, 'g' },
	{ "help", no_argument, NULL, 'h' },
	{ 0 },
};

struct arguments {
	struct study study;
	uint64_t first_seed, first_fixed_seed;
	uint64_t tidy, untidy, interval_runs, predicted_devices;
	bool simulates, scores;
};

static int take_option(struct arguments *arguments, int id, struct error *error)
{
	struct study *study = &arguments->study;

	switch (id) {
	case 's':
		if (count_parse("--first-seed", optarg, 0, MAX_COUNT, &arguments->first_seed,
				error))
			return -1;
		arguments->first_fixed_seed = arguments->first_seed;
		return 0;
	case 't':
		return count_parse("--trials", optarg, 0, MAX_COUNT, &arguments->tidy, error);
	case 'u':
		return count_parse("--untidy-trials", optarg, 0, MAX_COUNT, &arguments->untidy,
				   error);
	case 'i':
		return count_parse("--interval-runs", optarg, 0, MAX_COUNT,
				   &arguments->interval_runs, error);
	case 'p':
		return count_parse("--predictions", optarg, 0, MAX_COUNT,
				   &arguments->predicted_devices, error);
	case 'k':
	case 'm':
	case 'c':
		if (study->folder)
			return error_set(error, "give one of --keep, --simulate and --score");
		study->folder = optarg;
		arguments->simulates = id != 'c';
		arguments->scores = id != 'm';
		return 0;
	case 'a':
		study->all_taps_only = true;
		return 0;
	case 'l':
		study->lists_wrong = !strcmp(optarg, "wrong");
		study->lists_all = !strcmp(optarg, "all");
		if (study->lists_wrong || study->lists_all)
			return 0;
		return error_set(error, "bad --list \"%s\"; use wrong or all", optarg);
	case 'g':
		study->gate = optarg;
		return 0;
	case 'h':
		exit(fputs(usage, stdout) < 0);
	default:
		return error_set(error, "see accuracy --help");
	}
}

/* Returns how many targets were missed, or -1. */
static int run_studies(const struct arguments *arguments, bool keeps, struct error *error)
{
	const uint64_t seed = arguments->first_seed, devices = arguments->predicted_devices;
	const uint64_t fixed = arguments->first_fixed_seed;
	const struct study *study = &arguments->study;
	const struct {
		const char *kind;
		uint64_t first_seed, count;
		simulate_fn *simulate;
		int (*score)(const struct study *study, const char *kind, struct error *error);
	} studies[] = {
		{ "untidy", seed, arguments->untidy, simulate_untidy, score_untidy },
		{ "tidy", fixed, arguments->tidy, simulate_tidy, score_tidy },
		{ "interval", seed, arguments->interval_runs, simulate_interval, score_interval },
		{ "predict-any", fixed, devices, simulate_any_change, score_any_change },
		{ "predict-plain", fixed + devices, devices, simulate_plain_change,
		  score_plain_change },
	};
	int total = 0, trials = 0;

	for (size_t i = 0; i < ARRAY_SIZE(studies); i++) {
		const char *kind = studies[i].kind;
		int held, missed;

		if (!studies[i].count)
			continue;
		if (arguments->simulates &&
		    study_simulate(study, kind, studies[i].first_seed, studies[i].count,
				   studies[i].simulate, error))
			return -1;
		held = study_judge(study, kind, NULL, NULL, error);
		if (held < 0)
			return -1;
		missed = held && arguments->scores ? studies[i].score(study, kind, error) : 0;
		if (missed < 0)
			return -1;
		if (!keeps)
			study_remove(study, kind);
		trials += held;
		total += missed;
	}
	return trials ? total :
			error_set(error, "%s holds no trial of those studies", study->folder);
}

/* After a failure the scratch folder stays, with the files that caused it. */
static int run(struct arguments *arguments, struct error *error)
{
	static char scratch[PATH_MAX];
	struct study *study = &arguments->study;
	const char *parent = getenv("TMPDIR");
	bool keeps = study->folder;
	int missed;

	if (!keeps)
		study->folder = mkdtemp(TEXT_SET(scratch, "%s/accuracy-XXXXXX", parent ?: "/tmp"));
	if (!study->folder)
		return error_set(error, "cannot make %s: %s", scratch, strerror(errno));
	if (keeps && arguments->simulates && mkdir(study->folder, 0777) && errno != EEXIST)
		return error_set(error, "cannot make %s: %s", study->folder, strerror(errno));
	study->model = model_new();
	if (!study->model)
		return error_set(error, "out of memory");
	missed = run_studies(arguments, keeps, error);
	model_free(study->model);
	if (!keeps)
		rmdir(scratch);
	return missed;
}

int main(int argc, char **argv)
{
	struct arguments arguments = {
		.study.gate = "build/pcie-gate",
		.first_seed = 3000000,
		/* Tidy and predicted devices: their targets were set on these very ones. */
		.first_fixed_seed = 2000000,
		.tidy = 1000,
		.untidy = 1600,
		.interval_runs = 200,
		.predicted_devices = 120,
		.simulates = true,
		.scores = true,
	};
	struct error error;
	int missed = 0, id;

	setlinebuf(stdout);
	while (!missed && (id = getopt_long(argc, argv, "", options, NULL)) != -1)
		missed = take_option(&arguments, id, &error);
	if (!missed && optind < argc)
		missed = error_set(&error, "unexpected \"%s\"; see accuracy --help", argv[optind]);
	if (!missed)
		missed = run(&arguments, &error);
	if (missed >= 0)
		return missed ? EXIT_MISSED : 0;
	fprintf(stderr, "accuracy: %s\n", error.text);
	return EXIT_TROUBLE;
}
