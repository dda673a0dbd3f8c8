// SPDX-License-Identifier: GPL-2.0-or-later
/* inspect with a rate: one that is given, or that of a command that it runs. */
#include <string.h>

#include "cli/command.h"
#include "cli/inspect.h"
#include "cli/selection.h"
#include "inspect/benchmark_run.h"
#include "inspect/diagnosis_report.h"
#include "inspect/inspection_report.h"

struct job {
	const struct inspect_request *request;
	struct selection selection;
	struct inspection inspection;
	struct host_watch *watch; /* on this machine */
	struct host_facts host;
	struct benchmark benchmark;
	struct diagnosis diagnosis;
};

static int take_rate(struct job *job, struct error *error)
{
	const struct inspect_request *request = job->request;
	const struct function *device = job->inspection.device, *root = function_root_port(device);
	struct benchmark_choice choice = request->choice;

	choice.device = device->has_address ? &device->hop.address : NULL;
	choice.root_port = root ? &root->hop.address : NULL;
	if (request->command ?
		    benchmark_run(request->command, job->watch, &choice, &job->benchmark, error) :
		    benchmark_read_argument(request->measured, &choice, &job->benchmark, error))
		return -1;
	if (choice.transfer_bytes)
		job->benchmark.transfer_bytes = choice.transfer_bytes;
	return 0;
}

/* A link may idle at a low speed, so take those that were seen under load. */
static void use_loaded_links(struct job *job)
{
	struct inventory *inventory = &job->selection.inventory;
	double rate = benchmark_mean(&job->benchmark);

	if (job->benchmark.direction == DIRECTION_BOTH)
		rate /= 2;
	for (struct function *function = inventory->function;
	     function < inventory->function + inventory->count; function++) {
		struct link loaded = host_watch_link(job->watch,
						     (function->physical ?: function)->hop.address,
						     rate);

		if (!loaded.width || !function->hop.link.width)
			continue;
		function->hop.link.generation = loaded.generation;
		function->hop.link.width = loaded.width;
		function->under_load = true;
	}
	inspection_make(job->inspection.device, &job->inspection);
}

static int diagnose(struct job *job, struct error *error)
{
	const struct inspect_request *request = job->request;

	if (selection_inspect_one(request->name, request->file, &job->selection, &job->inspection,
				  error))
		return -1;
	if (!request->file)
		job->watch = host_watch_start(HOST_SYSFS, job->inspection.device->hop.address);
	if (take_rate(job, error))
		return -1;
	job->diagnosis = (struct diagnosis){ &job->inspection, &job->benchmark,
					     .watched = request->command };
	if (job->watch) {
		host_watch_facts(job->watch, &job->host);
		job->diagnosis.host = &job->host;
	}
	if (request->command) {
		use_loaded_links(job);
	} else {
		/* The run is over, so nothing is known of its errors. */
		job->host.counts_errors = false;
		job->host.link_errors = 0;
	}
	diagnosis_make(&job->diagnosis);
	return 0;
}

static void print(const struct job *job)
{
	struct document document = {};
	struct json_object *result;

	if (job->request->json) {
		result = json_object_new_object();
		diagnosis_add_json(result, &job->diagnosis);
		json_add(json_add_array(result, "devices"), NULL,
			 inspection_json(&job->inspection));
		json_print(stdout, result);
		return;
	}
	diagnosis_describe_lead(&document, &job->diagnosis);
	diagnosis_describe(&document, &job->diagnosis);
	inspection_describe(&document, &job->inspection);
	command_print(&document);
}

int inspect_rate(const struct inspect_request *request)
{
	static struct job job;
	struct error error;
	int failed;

	job.request = request;
	failed = diagnose(&job, &error);
	if (!failed && strcmp(request->html ?: "", "-"))
		print(&job);
	if (!failed)
		failed = inspect_write_html(request, &job.inspection, &job.diagnosis, &error);
	host_watch_free(job.watch);
	selection_release(&job.selection);
	if (failed)
		return command_fail(&error);
	return EXIT_OK;
}
