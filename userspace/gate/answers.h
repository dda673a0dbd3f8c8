/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One function for each question of the checklist: it writes the answer, and returns its source. */
#ifndef GATE_ANSWERS_H
#define GATE_ANSWERS_H

#include "gate/verdict.h"

/* @answer is empty, and holds ANSWER_BYTES. */
typedef enum answer_source answer_fn(const struct verdict *verdict, char *answer);

#define SAY(answer, ...) text_add(answer, ANSWER_BYTES, __VA_ARGS__)

/* answers_sizing.c: workload, derivation and efficiency */
answer_fn answer_declared_workload, answer_workload_used, answer_steady;
answer_fn answer_deployed, answer_derivation, answer_occupancy, answer_margin, answer_credits;
answer_fn answer_basis, answer_useful_work, answer_exclusions;

/* answers_limit.c: attribution, headroom, instrument and closure */
answer_fn answer_dominant_stall, answer_pinned, answer_credit_stalls, answer_overlap;
answer_fn answer_operating_point, answer_limit_term, answer_saturation;
answer_fn answer_transfers_only, answer_exclusive, answer_listens_only, answer_rebase;
answer_fn answer_trades, answer_miss;

#endif /* GATE_ANSWERS_H */
