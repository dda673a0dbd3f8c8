// SPDX-License-Identifier: GPL-2.0-or-later
#include <string.h>
#include <sys/stat.h>

#include "cli/commands.h"
#include "cli/options.h"
#include "cli/selection.h"
#include "inspect/inspection_report.h"

/* With more functions than this, the text is an overview. */
#define MOST_IN_FULL 8

/* One device at a time, so that a large dump needs little memory. */
static int print_json(const struct selection *selection, struct inspection *inspection)
{
	/* The keys are all ours, and a randomly seeded hash would vary the work from run to run. */
	json_global_set_string_hash(JSON_C_STR_HASH_PERLLIKE);
	fputs("{\"devices\":[\n", stdout);
	for (size_t i = 0; i < selection->count; i++) {
		inspection_make(selection->function[i], inspection);
		fputs(i ? "," : "", stdout);
		(selection->count > MOST_IN_FULL ? json_print_line :
						   json_print)(stdout, inspection_json(inspection));
	}
	fputs("]}\n", stdout);
	return EXIT_OK;
}

/* Each reason once, however many functions share it. */
static void describe_gaps(struct document *document, const struct selection *selection,
			  struct inspection *inspection)
{
	for (enum gap gap = GAP_NONE + 1; gap < GAP_COUNT; gap++) {
		size_t count = 0;

		for (size_t i = 0; i < selection->count; i++)
			if (selection->function[i]->gap == gap && !count++)
				inspection_make(selection->function[i], inspection);
		if (count == 1)
			document_paragraph(document, "%s: %s",
					   function_label(inspection->device).text,
					   inspection->notes.item[0].text);
		else if (count)
			document_paragraph(document, "%s and %zu more: %s",
					   function_label(inspection->device).text, count - 1,
					   inspection->notes.item[0].text);
	}
}

static int print_text(const struct selection *selection, struct inspection *inspection, bool full)
{
	struct document document = {};

	if (!full) {
		inspection_start_table(&document);
		for (size_t i = 0; i < selection->count; i++)
			inspection_describe_row(&document, selection->function[i]);
		describe_gaps(&document, selection, inspection);
		document_paragraph(&document, "For paths and ceilings, give an address or --full.");
		command_print(&document);
	}
	for (size_t i = 0; i < selection->count; i++) {
		inspection_make(selection->function[i], inspection);
		(full ? inspection_describe : inspection_describe_briefly)(&document, inspection);
		if (document.first && (i || !full))
			putchar('\n');
		command_print(&document);
	}
	return EXIT_OK;
}

/* There is nothing to show if every capability list broke off before PCI Express. */
static bool is_all_broken(const struct selection *selection)
{
	for (size_t i = 0; i < selection->count; i++) {
		const struct function *function = selection->function[i];

		if (function->is_express ||
		    (function->gap != GAP_LOOP && function->gap != GAP_OUT_OF_RANGE))
			return false;
	}
	return true;
}

static int report(const struct selection *selection, bool json, bool full)
{
	static struct inspection inspection;

	if (is_all_broken(selection)) {
		inspection_make(selection->function[0], &inspection);
		return command_error("%s: %s", function_label(inspection.device).text,
				     inspection.notes.item[0].text);
	}
	if (json)
		return print_json(selection, &inspection);
	return print_text(selection, &inspection, full || selection->count <= MOST_IN_FULL);
}

/* And not an address, or a device's node. */
static bool is_file(const char *name)
{
	struct stat status;

	return !strchr(name, ':') && !stat(name, &status) && S_ISREG(status.st_mode);
}

static int run(const struct command *command, int argc, char **argv)
{
	const char *file = NULL, *name = NULL;
	bool full = false;
	const struct cli_option options[] = {
		{ "lspci", "FILE", SELECTION_LSPCI_HELP, .text = &file },
		{ "device", "ADDR", "the same as giving ADDR", .text = &name },
		{ "full", NULL, "show paths and ceilings, however many devices", .flag = &full },
		{},
	};
	struct arguments arguments = { .max_operands = 1 };
	struct selection selection;
	struct error error;
	int status;

	options_parse(command, options, argc, argv, &arguments);
	if (arguments.operands.count && name)
		return options_error(command, "give one address");
	if (arguments.operands.count)
		name = arguments.operands.word[0];
	if (name && !file && is_file(name))
		return options_error(command, "to read the file %.80s, put --lspci before it",
				     name);
	if (selection_load(name, file, &selection, &error))
		status = command_fail(&error);
	else
		status = report(&selection, arguments.json, full);
	selection_release(&selection);
	return status;
}

const struct command inspect_command = {
	.name = "inspect",
	.summary = "Show what any PCIe device negotiated, and what that costs",
	.usage = "[ADDR] [--lspci FILE] [--full]",
	.details =
		"It needs no counter block, and only reads. FILE holds the text of lspci -vv or\n"
		"the hex of lspci -xxx, as saved or as pasted into a mail or a bug report.",
	.example = "sudo lspci -vv | pcie-gate inspect --lspci -",
	.run = run,
};
