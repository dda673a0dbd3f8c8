// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>

#include "exhibit.h"
#include "naive.h"
#include "score.h"
#include "study.h"

/* Within this of its target, the model's own noise could put a trial on either side. */
#define TOO_CLOSE 0.005

struct tally {
	struct score gate, basic, basic_reads, naive;
	unsigned int met, false_alarms;
};

struct hearing {
	struct trial trial;
	struct rates rates;
	struct judgement gate, basic, naive;
};

static void print_causes(const char *label, unsigned int causes)
{
	printf("  %s:", label);
	for (unsigned int cause = 0; cause < CAUSE_COUNT; cause++)
		if (causes & BIT(cause))
			printf(" %s", cause_names[cause]);
	putchar('\n');
}

static void print_hearing(const struct hearing *hearing, unsigned int truth)
{
	const struct trial *trial = &hearing->trial;

	printf("Seed %u: %.2f of %.2f GB/s\n", trial->seed, trial_rate(trial, hearing->rates),
	       trial->target_gb_s);
	print_causes("true", truth);
	print_causes("named first", BIT(hearing->gate.first));
	print_causes("named", hearing->gate.named);
	fputs("  refdev", stdout);
	settings_print_changes(&trial->deployed, stdout);
	printf(" --snapshots %d --record run.jsonl\n", EXHIBIT_WINDOWS);
	trial_print_contract(trial, stdout);
	putchar('\n');
}

static int hear(const struct study *study, struct hearing *hearing, struct error *error)
{
	struct exhibit files;

	if (exhibit_create(&files, &hearing->trial, study->folder, "limit", error) ||
	    judgement_ask(&hearing->gate, study->gate, files.contract, files.evidence, error) ||
	    judgement_ask(&hearing->basic, study->gate, files.contract, files.basic_evidence,
			  error) ||
	    naive_judge(&hearing->naive, files.evidence, &hearing->trial.deployed, error))
		return -1;
	if (!study->keeps_files)
		exhibit_remove(&files);
	return 0;
}

static void tally_miss(const struct study *study, struct tally *tally,
		       const struct hearing *hearing)
{
	unsigned int truth = intervention_find_truth(study->model, &hearing->trial.deployed,
						     hearing->rates.useful_gb_s);
	bool is_right = score_add(&tally->gate, &hearing->gate, truth);

	score_add(&tally->basic, &hearing->basic, truth);
	if (hearing->trial.deployed.read_share == 100)
		score_add(&tally->basic_reads, &hearing->basic, truth);
	score_add(&tally->naive, &hearing->naive, truth);
	if (study->lists_all || (study->lists_wrong && (!is_right || hearing->gate.passes)))
		print_hearing(hearing, truth);
}

static int run_trial(const struct study *study, struct tally *tally, uint32_t seed,
		     struct error *error)
{
	struct hearing hearing;
	double achieved;

	trial_draw(&hearing.trial, seed, study->model);
	hearing.rates = intervention_measure(study->model, &hearing.trial.deployed);
	achieved = trial_rate(&hearing.trial, hearing.rates) / hearing.trial.target_gb_s;
	if (hear(study, &hearing, error))
		return -1;
	if (achieved < 1 - TOO_CLOSE) {
		tally_miss(study, tally, &hearing);
	} else if (achieved > 1 + TOO_CLOSE) {
		tally->met++;
		tally->false_alarms += hearing.gate.target_missed;
	}
	return 0;
}

static void print_judge(const char *name, const struct score *score)
{
	printf("  %-22s %10.1f%% %10.1f%% %16.1f%%\n", name,
	       score_percent(score, score->true_first), score_percent(score, score->only_wrong),
	       score_percent(score, score->truth_open));
}

static int check_targets(const struct tally *tally)
{
	const struct score *gate = &tally->gate;
	double first = score_percent(gate, gate->true_first);
	double wrong = score_percent(gate, gate->only_wrong), rarest = 100;
	int missed;

	for (unsigned int cause = 0; cause < CAUSE_COUNT; cause++)
		rarest = MIN(rarest, score_percent(gate, gate->true_count[cause]));
	missed = study_target("A true limit is named first", first, "at least 97%", first >= 97);
	missed += study_target("Only wrong limits are named", wrong, "at most 1.5%", wrong <= 1.5);
	missed += study_target("The miss passes", score_percent(gate, gate->passed), "none",
			       !gate->passed);
	missed += study_target("The miss passes with the basic taps",
			       score_percent(gate, tally->basic.passed), "none",
			       !tally->basic.passed);
	return missed +
	       study_target("The rarest limit is true", rarest, "at least 2%", rarest >= 2);
}

static void print_tally(const struct study *study, const struct tally *tally)
{
	printf("Naming the limit: %" PRIu64 " trials from seed %" PRIu64 "\n", study->trials,
	       study->first_seed);
	printf("  %u miss their target; the gate finds %u missed, and %u with the basic taps\n",
	       tally->gate.misses, tally->gate.called_missed, tally->basic.called_missed);
	printf("  %u meet it; the gate finds %u missed\n\n", tally->met, tally->false_alarms);
	score_print_confusion(&tally->gate);
	printf("\n  %-22s %11s %11s %17s\n", "Of the misses", "true first", "only wrong",
	       "truth left open");
	print_judge("gate", &tally->gate);
	print_judge("gate, basic taps", &tally->basic);
	print_judge("  where it only reads", &tally->basic_reads);
	print_judge("naive rule", &tally->naive);
	putchar('\n');
}

int study_limits(const struct study *study, struct error *error)
{
	struct tally tally = { 0 };

	for (uint64_t i = 0; i < study->trials; i++)
		if (run_trial(study, &tally, study->first_seed + i, error))
			return -1;
	if (!tally.gate.misses)
		return error_set(error, "no trial missed its target; run more of them");
	print_tally(study, &tally);
	return check_targets(&tally);
}
