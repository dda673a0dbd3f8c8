// SPDX-License-Identifier: GPL-2.0-or-later
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/selection.h"
#include "inspect/contract_template.h"
#include "print/json.h"

static int print_contract(const struct inspection *inspection, bool no_block, bool json)
{
	char text[CONTRACT_TEMPLATE_BYTES];
	struct json_object *result;

	if (no_block)
		contract_template_no_block(inspection, text);
	else
		contract_template(inspection, text);
	if (!json) {
		fputs(text, stdout);
		return EXIT_OK;
	}
	result = json_object_new_object();
	json_add(result, "contract", json_object_new_string(text));
	json_print(stdout, result);
	return EXIT_OK;
}

static int print_for_device(const char *name, const char *file, bool no_block, bool json)
{
	static struct inspection inspection;
	struct selection selection;
	struct error error;
	int status;

	if (selection_inspect_one(name, file, &selection, &inspection, &error)) {
		status = command_fail(&error);
	} else {
		for (unsigned int i = 0; i < inspection.findings.count; i++)
			command_note("%s", inspection.findings.item[i].text);
		for (unsigned int i = 0; i < inspection.notes.count; i++)
			command_note("%s", inspection.notes.item[i].text);
		status = print_contract(&inspection, no_block, json);
	}
	selection_release(&selection);
	return status;
}

static int run(const struct command *command, int argc, char **argv)
{
	const char *name = NULL, *file = NULL;
	bool no_block = false;
	const struct cli_option options[] = {
		{ "device", "ADDR", "fill in its payload, tag space and link", .text = &name },
		{ "lspci", "FILE", SELECTION_LSPCI_HELP, .text = &file },
		{ "no-block", NULL, "for check --measured: only a rate and a link",
		  .flag = &no_block },
		{},
	};
	struct arguments arguments = {};

	options_parse(command, options, argc, argv, &arguments);
	if (name || file)
		return print_for_device(name, file, no_block, arguments.json);
	return print_contract(NULL, no_block, arguments.json);
}

const struct command init_command = {
	.name = "init",
	.summary = "Print a commented contract to start from",
	.usage = "[--device ADDR] [--lspci FILE] [--no-block]",
	.example = "sudo pcie-gate init --device 01:00.0 >contract.ini",
	.run = run,
};
