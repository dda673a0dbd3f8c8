// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>
#include <math.h>

#include "alteration.h"
#include "exhibit.h"
#include "intervention.h"
#include "study.h"
#include "tool.h"

#define CHANGES_EACH 3
#define CLOSE 0.05

struct tally {
	double changes, close, beaten, refused;
	double moved, moved_close; /* of the changes that moved the rate by more than CLOSE */
};

/* Leaves a device that only reads or only writes, limited by link, tags, credits or depth. */
static void make_plain(struct settings *device)
{
	device->read_share = device->read_share > 50 ? 100 : 0;
	device->replay = 0;
	device->completion_buffer = 0;
	device->completer_gb_s = 0;
	device->sink_gb_s = 0;
	device->host_accept = 100;
	device->offered_gb_s = 0;
	device->hidden_gb_s = 0;
}

/* In GB/s; NAN if the command refuses. */
static double ask(const char *gate, const char *evidence, const struct alteration *alteration)
{
	const char *argv[7 + 2 * ALTERATION_MAX_TERMS] = {
		gate, "predict", "link", "--json", "--evidence", evidence,
	};
	struct json_object *result, *rate;
	double gb_s;

	for (unsigned int i = 0; i < alteration->count; i++) {
		argv[6 + 2 * i] = "--set";
		argv[7 + 2 * i] = alteration->term[i];
	}
	result = tool_run(argv);
	rate = json_object_object_get(result, "rate_bytes_per_s");
	gb_s = rate ? json_object_get_double(rate) / 1e9 : NAN;
	json_object_put(result);
	return gb_s;
}

static void print_case(const struct trial *trial, const struct alteration *alteration,
		       double before, double predicted, double after)
{
	printf("Seed %u: from %.2f to %.2f GB/s, predicted %.2f, for", trial->seed, before, after,
	       predicted);
	for (unsigned int i = 0; i < alteration->count; i++)
		printf(" %s", alteration->term[i]);
	fputs("\n  refdev", stdout);
	settings_print_changes(&trial->deployed, stdout);
	printf(" --snapshots %d --record run.jsonl\n", EXHIBIT_WINDOWS);
}

static void try_changes(const struct study *study, const struct trial *trial, const char *evidence,
			struct tally *tally)
{
	double before = intervention_measure(study->model, &trial->deployed).payload_gb_s;
	struct random random = random_seeded(trial->seed, 4);
	unsigned int drawn = 0;

	for (unsigned int i = 0; i < CHANGES_EACH; i++) {
		struct alteration alteration;
		double predicted, after;
		bool close, moved;

		if (!alteration_draw(&alteration, &trial->deployed, &random, &drawn))
			return;
		predicted = ask(study->gate, evidence, &alteration);
		after = intervention_measure(study->model, &alteration.device).payload_gb_s;
		close = fabs(predicted / after - 1) <= CLOSE;
		moved = fabs(after / before - 1) > CLOSE;
		tally->changes++;
		tally->close += close;
		tally->beaten += after > (1 + CLOSE) * predicted;
		tally->refused += !!isnan(predicted);
		tally->moved += moved;
		tally->moved_close += moved && close;
		if (study->lists_all || (study->lists_wrong && !close))
			print_case(trial, &alteration, before, predicted, after);
	}
}

static int run_devices(const struct study *study, bool plain, struct tally *tally,
		       struct error *error)
{
	uint64_t first = study->first_seed + (plain ? study->predicted_devices : 0);

	for (uint64_t i = 0; i < study->predicted_devices; i++) {
		struct exhibit files;
		struct trial trial;

		trial_draw(&trial, first + i, study->model);
		if (plain)
			make_plain(&trial.deployed);
		if (exhibit_create(&files, &trial, study->folder, "predict", error))
			return -1;
		try_changes(study, &trial, files.evidence, tally);
		if (!study->keeps_files)
			exhibit_remove(&files);
	}
	return 0;
}

static int check_targets(const char *devices, const struct tally *tally, double least_close)
{
	double close = 100 * tally->close / tally->changes;
	double beaten = 100 * tally->beaten / tally->changes;
	char target[32];
	int missed;

	printf("  %s: %.0f changes, %.0f refused; %.0f move the rate, %.0f of those predicted\n",
	       devices, tally->changes, tally->refused, tally->moved, tally->moved_close);
	missed = study_target("  The prediction is within 5%", close,
			      TEXT_SET(target, "at least %g%%", least_close), close >= least_close);
	return missed +
	       study_target("  The rerun beats it by over 5%", beaten, "at most 3%", beaten <= 3);
}

int study_predict(const struct study *study, struct error *error)
{
	struct tally any = { 0 }, plain = { 0 };
	int missed;

	if (run_devices(study, false, &any, error) || run_devices(study, true, &plain, error))
		return -1;
	printf("\npredict link: %" PRIu64 " devices of each kind from seed %" PRIu64 "\n",
	       study->predicted_devices, study->first_seed);
	missed = check_targets("Any device", &any, 80);
	return missed + check_targets("Plain devices", &plain, 90);
}
