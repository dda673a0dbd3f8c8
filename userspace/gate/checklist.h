/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The 24 questions of a design review, each answered with its evidence and its source. */
#ifndef GATE_CHECKLIST_H
#define GATE_CHECKLIST_H

#include "gate/verdict.h"

const char *source_name(enum answer_source source);

/* Answers all but the question on trades, which must wait until the waivers are applied. */
void checklist_answer(struct verdict *verdict);
void checklist_answer_trades(struct verdict *verdict);

/* Whether question @number, from 1, needs an answer and has none. */
bool checklist_lacks(const struct verdict *verdict, unsigned int number);
/* How to get the unloaded round trip that @run lacks. */
const char *checklist_probe_advice(const struct run *run);

#endif /* GATE_CHECKLIST_H */
