/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The parts of a verdict's report, for text, Markdown and HTML to choose from. */
#ifndef GATE_VERDICT_SECTIONS_H
#define GATE_VERDICT_SECTIONS_H

#include "gate/verdict.h"
#include "print/text.h"

enum mark outcome_mark(enum outcome outcome);
enum tone outcome_tone(enum outcome outcome);

/* What follows the verdict in the title: the contract's name, and whether it is simulated. */
char *verdict_subject(const struct verdict *verdict, char *buffer, size_t size);

/* verdict_lead.c: cause, next step, rate, findings and notes. */
void verdict_describe_lead(struct document *document, const struct verdict *verdict);
/* For what causes a miss, which may be waived. */
enum mark verdict_miss_mark(const struct verdict *verdict);

/* verdict_terms.c: the terms as declared, and as deployed. Those that differ are marked. */
void verdict_describe_terms(struct document *document, const struct verdict *verdict);

/* verdict_details.c: each adds a heading and what belongs under it, or nothing. */
void verdict_describe_causes(struct document *document, const struct verdict *verdict);
void verdict_describe_resources(struct document *document, const struct verdict *verdict);
void verdict_describe_stalls(struct document *document, const struct verdict *verdict);
void verdict_describe_sizing(struct document *document, const struct verdict *verdict);
void verdict_describe_sweep(struct document *document, const struct verdict *verdict);
void verdict_describe_closure(struct document *document, const struct verdict *verdict);
/* All of those, in that order. */
void verdict_describe_details(struct document *document, const struct verdict *verdict);

/* verdict_plots.c: the run over time, as HTML. */
void verdict_print_plots(FILE *out, const struct verdict *verdict);

#endif /* GATE_VERDICT_SECTIONS_H */
