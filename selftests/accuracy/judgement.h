/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What pcie-gate, run as a user would run it, makes of a contract and its evidence. */
#ifndef ACCURACY_JUDGEMENT_H
#define ACCURACY_JUDGEMENT_H

#include "intervention.h"

struct judgement {
	/* It passes, or fails only for what says nothing of its rate, such as a lack of margin. */
	bool passes;
	bool is_refused; /* by target_missed, or a finding that cannot be waived */
	bool target_missed;
	enum cause first;
	unsigned int named, not_ruled_out; /* a bit for each cause */
	double low_gb_s, high_gb_s; /* the 95% interval; NAN if there is none */
	char summary[512]; /* the findings and the limits, in the gate's order */
};

int judgement_ask(struct judgement *judgement, const char *gate, const char *contract,
		  const char *evidence, struct error *error);

#endif /* ACCURACY_JUDGEMENT_H */
