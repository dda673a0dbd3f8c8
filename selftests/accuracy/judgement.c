// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <string.h>

#include "facts.h"
#include "judgement.h"
#include "tool.h"

static const char *const refusals[] = {
	"invalid_evidence", "wrong_workload", "not_steady", "inconclusive", "target_missed", NULL,
};

static const char *const beside_the_rate[] = {
	"missing_evidence", "no_margin", "headroom_unproven", "work_dropped", NULL,
};

static size_t count_findings(struct json_object *result, const char *const *names)
{
	size_t count = 0;

	for (; *names; names++)
		count += facts_list_has(result, "findings", *names);
	return count;
}

static double interval_end(struct json_object *result, size_t index)
{
	struct json_object *end = facts_item(result, "rate_ci95_bytes_per_s", index);

	return end ? json_object_get_double(end) / 1e9 : NAN;
}

int judgement_ask(struct judgement *judgement, const char *gate, const char *contract,
		  const char *evidence, struct error *error)
{
	const char *argv[7] = { gate, "check", contract, "--evidence", evidence, "--json", NULL };
	struct json_object *result = tool_run(argv);
	const char *verdict = facts_text(result, "verdict");

	if (!*verdict) {
		json_object_put(result);
		return error_set(error, "no verdict from: %s check %s --evidence %s --json", gate,
				 contract, evidence);
	}
	*judgement = (struct judgement){
		.passes = strcmp(verdict, "fail") != 0 || count_findings(result, beside_the_rate) ==
								  facts_count(result, "findings"),
		.is_refused = count_findings(result, refusals),
		.target_missed = facts_list_has(result, "findings", "target_missed"),
		.first = facts_cause(result, "limit"),
		.named = facts_causes(result, "limits"),
		.not_ruled_out = facts_causes(result, "cannot_rule_out"),
		.low_gb_s = interval_end(result, 0),
		.high_gb_s = interval_end(result, 1),
	};
	TEXT_SET(judgement->summary, "%.2f GB/s, findings %s, limits %s",
		 facts_number(result, "rate_bytes_per_s") / 1e9, facts_text(result, "findings"),
		 facts_text(result, "limits"));
	json_object_put(result);
	return 0;
}
