// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>

#include "commands.h"
#include "options.h"
#include "report/sensitivity.h"

struct size_request {
	const char *rate, *rtt, *payload, *tags;
};

static int parse_terms(const struct size_request *request, struct sizing *terms, uint64_t *tags,
		       struct error *error)
{
	uint64_t payload = 0;

	if (option_value("rate", request->rate, quantity_parse_rate, &terms->rate_bytes_per_s,
			 error) ||
	    option_value("rtt", request->rtt, quantity_parse_time, &terms->time_ps, error) ||
	    option_value("payload", request->payload, quantity_parse_size, &payload, error) ||
	    option_value("tags", request->tags, option_parse_count, tags, error))
		return -1;
	if (payload > LINK_MAX_PAYLOAD_BYTES)
		return error_set(error, "--payload: no request carries %.60s; give at most %d B",
				 request->payload, LINK_MAX_PAYLOAD_BYTES);
	terms->request_bytes = (double)payload;
	if (!sizing_required(*terms))
		return error_set(error, "the answer is too large to hold; check --rate and --rtt");
	return 0;
}

static int print_json(struct sizing terms, uint64_t tags)
{
	struct json_object *result = json_object_new_object();

	json_add_known(result, "rate_bytes_per_s", terms.rate_bytes_per_s);
	json_add_number(result, "round_trip_ns", (double)terms.time_ps / 1000);
	json_add_number(result, "request_bytes", terms.request_bytes);
	json_add_known(result, "required_tags", sizing_required(terms));
	json_add_known(result, "usable_tags", tags);
	json_add_tristate(result, "undersized", tags_undersized(sizing_required(terms), tags));
	json_add_number(result, "margin_percent", 100 * sizing_margin(terms, tags));
	sensitivity_add_json(result, terms, tags);
	json_print(stdout, result);
	return EXIT_OK;
}

static int print_text(struct sizing terms, uint64_t tags)
{
	uint64_t required = sizing_required(terms);
	struct document document = {};

	document_field(&document, "Required", "%" PRIu64 " tags = %s x %s / %s, rounded up",
		       required, format_rate((double)terms.rate_bytes_per_s).text,
		       format_time((double)terms.time_ps / PS_PER_SECOND).text,
		       format_size(terms.request_bytes).text);
	if (tags)
		document_field(&document, "Usable", "%" PRIu64 " tags: %s, a margin of %s", tags,
			       required > tags ? "undersized" : "enough",
			       format_percent(sizing_margin(terms, tags)).text);
	sensitivity_describe(&document, terms, tags);
	document_paragraph(&document,
			   "Enough tags are necessary for the rate, but not sufficient.");
	return command_print(&document);
}

static int run(const struct command *command, int argc, char **argv)
{
	struct size_request request = {};
	const struct cli_option options[] = {
		{ "rate", "RATE", "the read rate to carry, such as 16GB/s", .text = &request.rate },
		{ "rtt", "TIME", "the unloaded round trip, such as 1us", .text = &request.rtt },
		{ "payload", "SIZE", "bytes a request, such as 256B", .text = &request.payload },
		{ "tags", "N", "the tags that the engine can use", .text = &request.tags },
		{},
	};
	struct arguments arguments = {};
	struct sizing terms = {};
	struct error error;
	uint64_t tags = 0;

	options_parse(command, options, argc, argv, &arguments);
	if (!request.rate || !request.rtt || !request.payload)
		return options_error(command, "--%s is missing",
				     !request.rate ? "rate" :
				     !request.rtt  ? "rtt" :
						     "payload");
	if (parse_terms(&request, &terms, &tags, &error))
		return command_fail(&error);
	return arguments.json ? print_json(terms, tags) : print_text(terms, tags);
}

const struct command size_command = {
	.name = "size",
	.summary = "Work out the tags that a read rate needs",
	.usage = "--rate RATE --rtt TIME --payload SIZE [--tags N]",
	.example = "pcie-gate size --rate 16GB/s --rtt 1us --payload 256B --tags 64",
	.run = run,
};
