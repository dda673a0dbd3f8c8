/* SPDX-License-Identifier: GPL-2.0-or-later */
/* An experiment and its conclusion, as text and as JSON. @folder holds its results. */
#ifndef EXPERIMENT_CONCLUSION_REPORT_H
#define EXPERIMENT_CONCLUSION_REPORT_H

#include "experiment/conclusion.h"
#include "print/json.h"

#define DOSE_CAVEAT                                                                         \
	"Slowing one thing does not prove the gain from speeding it up: another limit may " \
	"take over first."
#define PLAIN_CAVEAT \
	"An A/B shows whether the commands differ, and not why: that takes a hypothesis."
#define SCOPE_CAVEAT "This holds for the commands, levels and set-up tested, and for no others."

void conclusion_print(FILE *out, const struct experiment *experiment,
		      const struct conclusion *conclusion, const char *folder);
struct json_object *conclusion_to_json(const struct experiment *experiment,
				       const struct conclusion *conclusion, const char *folder);

/* Such as "treatment, size 64". Returns @buffer. */
char *slot_describe(const struct plan *plan, const struct slot *slot, char *buffer, size_t size);

#endif /* EXPERIMENT_CONCLUSION_REPORT_H */
