// SPDX-License-Identifier: GPL-2.0-or-later
#include <string.h>
#include <sys/stat.h>

#include "cli/commands.h"
#include "cli/inspect.h"
#include "cli/options.h"
#include "cli/selection.h"
#include "inspect/inspection_html.h"
#include "inspect/inspection_report.h"
#include "os/output_file.h"
#include "os/process.h"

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

int inspect_write_html(const struct inspect_request *request, const struct inspection *inspection,
		       const struct diagnosis *diagnosis, struct error *error)
{
	struct output_file file;

	if (!request->html)
		return 0;
	if (output_file_open(request->html, &file, error))
		return -1;
	inspection_print_html(file.out, inspection, diagnosis);
	return output_file_close(&file, error);
}

static int inspect_settings(const struct inspect_request *request, bool full)
{
	static struct inspection inspection;
	struct selection selection;
	struct error error;
	int status = EXIT_OK;

	if (request->html ? selection_inspect_one(request->name, request->file, &selection,
						  &inspection, &error) :
			    selection_load(request->name, request->file, &selection, &error))
		status = command_fail(&error);
	else if (strcmp(request->html ?: "", "-"))
		status = report(&selection, request->json, full);
	if (!status && inspect_write_html(request, &inspection, NULL, &error))
		status = command_fail(&error);
	selection_release(&selection);
	return status;
}

static bool overwrites(const char *html, const char *input)
{
	return input && strcmp(html, "-") && output_file_is_same(html, input);
}

/* Returns what is wrong with @request, or NULL. */
static const char *find_clash(const struct inspect_request *request)
{
	if (request->command && request->measured)
		return "give --measured or a command, not both";
	if (request->command && request->file)
		return "a command runs on this machine: with --lspci, use --measured";
	if (!request->command && !request->measured &&
	    (request->choice.direction || request->choice.transfer_bytes))
		return "--direction and --transfer describe a rate: give --measured, or a command";
	if (!strcmp(request->file ?: "", "-") && !strcmp(request->measured ?: "", "-"))
		return "only one of --lspci and --measured can be standard input";
	if (request->json && !strcmp(request->html ?: "", "-"))
		return "--json and --html cannot both go to standard output";
	if (request->html && (overwrites(request->html, request->file) ||
			      overwrites(request->html, request->measured)))
		return "--html names a file that is being read";
	return NULL;
}

static int run(const struct command *command, int argc, char **argv)
{
	struct inspect_request request = {};
	const char *direction = NULL, *clash;
	bool full = false;
	const struct cli_option options[] = {
		{ "lspci", "FILE", SELECTION_LSPCI_HELP, .text = &request.file },
		{ "device", "ADDR", "the same as giving ADDR", .text = &request.name },
		{ "measured", "RATE|FILE", "explain this rate, or that in a benchmark's output",
		  .text = &request.measured },
		{ "direction", "WAY", "read, write or both; the device reads from the host",
		  .text = &direction },
		{ "transfer", "SIZE", "the size of the transfers (large)",
		  .parse = quantity_parse_size, .number = &request.choice.transfer_bytes },
		{ "html", "FILE", "also draw the path and the ceiling on a page",
		  .text = &request.html },
		{ "full", NULL, "show paths and ceilings, however many devices", .flag = &full },
		{},
	};
	struct arguments arguments = { .max_operands = 1, .takes_command = true };
	struct error error;

	options_parse(command, options, argc, argv, &arguments);
	if (arguments.operands.count && request.name)
		return options_error(command, "give one address");
	if (arguments.operands.count)
		request.name = arguments.operands.word[0];
	request.command = arguments.command;
	request.json = arguments.json;
	/* "--" may also stand before a lone address. */
	if (!request.name && request.command && !request.command[1] &&
	    process_check_program(*request.command, &error)) {
		request.name = *request.command;
		request.command = NULL;
	}
	if (request.name && !request.file && is_file(request.name))
		return options_error(command, "to read the file %.80s, put --lspci before it",
				     request.name);
	if (direction && direction_parse(direction, &request.choice.direction, &error))
		return command_error("--direction: %s", error.text);
	clash = find_clash(&request);
	if (clash)
		return options_error(command, "%s", clash);
	if ((request.html && output_file_check(request.html, &error)) ||
	    (request.command && process_check_program(*request.command, &error)))
		return command_fail(&error);
	if (request.measured || request.command)
		return inspect_rate(&request);
	return inspect_settings(&request, full);
}

const struct command inspect_command = {
	.name = "inspect",
	.summary = "Show what any PCIe device negotiated, and explain its rate",
	.usage = "[ADDR] [--lspci FILE] [--full]\n"
		 "[ADDR] [--lspci FILE] --measured RATE|FILE [--direction WAY] [--transfer SIZE]\n"
		 "ADDR -- COMMAND...",
	.details =
		"It needs no counter block, and only reads. --lspci takes the text of lspci -vv or\n"
		"the hex of lspci -xxx, as saved or as pasted into a mail or a bug report. The rate\n"
		"may come from fio, iperf3, dd, nvbandwidth, perftest or perf iostat.",
	.example = "sudo lspci -vv | pcie-gate inspect 01:00.0 --lspci - --measured 3GB/s",
	.run = run,
};
