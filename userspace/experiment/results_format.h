/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The records of an experiment's results. Documentation/formats/results.rst describes them. */
#ifndef EXPERIMENT_RESULTS_FORMAT_H
#define EXPERIMENT_RESULTS_FORMAT_H

#include <json-c/json.h>

#include "base/format_names.h"
#include "experiment/runner.h"

#define RESULTS_VERSION 1

struct json_object *results_header(const struct experiment *experiment);
struct json_object *results_start(void);
/* For the next run of @experiment, or a warm-up. */
struct json_object *results_run(const struct experiment *experiment,
				const struct run_report *report);

/* The experiment that @header begins, or NULL with an error. It must be of @plan. */
struct experiment *results_take_header(const struct plan *plan, struct json_object *header,
				       struct error *error);
/* Adds any later record to @experiment. */
int results_take_record(struct experiment *experiment, struct json_object *record,
			struct error *error);

#endif /* EXPERIMENT_RESULTS_FORMAT_H */
