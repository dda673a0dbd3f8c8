// SPDX-License-Identifier: GPL-2.0-or-later
#include <strings.h>

#include "capture/discovery.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/selection.h"
#include "inspect/tag_budget_report.h"

struct size_request {
	uint64_t payload_bytes;
	const char *payload, *device, *lspci, *request_limit;
};

static int check_request(const struct size_request *request, struct error *error)
{
	const char *limit = request->request_limit ?: "mrrs";

	if (strcasecmp(limit, "mrrs") && strcasecmp(limit, "mps"))
		return error_set(error, "--request-limit: \"%.60s\" is neither mrrs nor mps",
				 limit);
	if (request->payload_bytes > LINK_MAX_PAYLOAD_BYTES && !request->device && !request->lspci)
		return error_set(error, "--payload: no request carries %.60s; give at most %d B",
				 request->payload, LINK_MAX_PAYLOAD_BYTES);
	return 0;
}

static int print_budget(const struct tag_budget *budget, bool json)
{
	struct document document = {};

	if (!sizing_required(budget->terms))
		return command_error("the answer is too large to hold; check --rate and --rtt");
	if (json) {
		json_print(stdout, tag_budget_json(budget));
		return EXIT_OK;
	}
	tag_budget_describe(&document, budget);
	return command_print(&document);
}

static int print_for_device(const struct size_request *request, struct tag_budget *budget,
			    bool json)
{
	bool capped_at_mps = !strcasecmp(request->request_limit ?: "", "mps");
	static struct inspection inspection;
	struct selection selection;
	struct error error;
	int status;

	if (selection_inspect_one(request->device, request->lspci, &selection, &inspection, &error))
		status = command_fail(&error);
	else if (tag_budget_deploy(budget, &inspection, capped_at_mps, &error))
		status = command_error("%s Or give --payload, and no device.", error.text);
	else
		status = print_budget(budget, json);
	selection_release(&selection);
	return status;
}

static const char *only_instrument(void)
{
	static struct instruments found;
	static struct address_text name;
	struct error ignored;

	if (discovery_list(&found, &ignored) || found.count != 1)
		return NULL;
	name = address_format(found.item[0].address);
	return name.text;
}

static int run(const struct command *command, int argc, char **argv)
{
	struct size_request request = {};
	struct tag_budget budget = {};
	const struct cli_option options[] = {
		{ "rate", "RATE", "the read rate to carry, such as 16GB/s",
		  .parse = quantity_parse_rate, .number = &budget.terms.rate_bytes_per_s,
		  .required = true },
		{ "rtt", "TIME", "the unloaded round trip, such as 1us",
		  .parse = quantity_parse_time, .number = &budget.terms.time_ps, .required = true },
		{ "payload", "SIZE", "bytes a request, such as 256B", .text = &request.payload,
		  .parse = quantity_parse_size, .number = &request.payload_bytes },
		{ "tags", "N", "the tags that the engine can use", .parse = option_parse_count,
		  .number = &budget.usable_tags },
		{ "device", "ADDR", "take payload, tags and link from it",
		  .text = &request.device },
		{ "lspci", "FILE", SELECTION_LSPCI_HELP, .text = &request.lspci },
		{ "request-limit", "LIMIT", "what caps the device's reads: mrrs (default) or mps",
		  .text = &request.request_limit },
		{},
	};
	struct arguments arguments = {};
	struct error error;

	options_parse(command, options, argc, argv, &arguments);
	budget.terms.request_bytes = (double)request.payload_bytes;
	if (!request.payload && !request.device && !request.lspci)
		request.device = only_instrument();
	if (check_request(&request, &error))
		return command_fail(&error);
	if (request.device || request.lspci)
		return print_for_device(&request, &budget, arguments.json);
	if (!request.payload)
		return options_error(command, "--payload is missing; or give --device");
	if (request.request_limit)
		return options_error(command, "--request-limit needs --device");
	return print_budget(&budget, arguments.json);
}

const struct command size_command = {
	.name = "size",
	.summary = "Work out the tags that a read rate needs",
	.usage = "--rate RATE --rtt TIME --payload SIZE [--tags N]\n"
		 "--rate RATE --rtt TIME --device ADDR [--lspci FILE] [OPTION]...",
	.details = "With a device, its MRRS caps --payload, and its enabled tag space caps --tags.",
	.example = "pcie-gate size --rate 16GB/s --rtt 1us --payload 256B --tags 64",
	.run = run,
};
