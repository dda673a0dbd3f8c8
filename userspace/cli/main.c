// SPDX-License-Identifier: GPL-2.0-or-later
#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>

#include "cli/commands.h"

#define COMMAND_ENTRY(name) &name##_command,
static const struct command *const commands[] = { COMMANDS(COMMAND_ENTRY) };

static int print_help(void)
{
	printf("Judge whether a PCIe DMA engine met its throughput target, and if not, why.\n\n"
	       "Usage:\n"
	       "  pcie-gate [COMMAND] [OPTION]...\n\n"
	       "Commands:\n");
	for (size_t i = 0; i < ARRAY_SIZE(commands); i++)
		printf("  %-11s %s\n", commands[i]->name, commands[i]->summary);
	printf("\nOptions:\n"
	       "      --json     print the result as JSON\n"
	       "  -h, --help     print this help, or after a command, its own\n"
	       "      --version  print the version\n\n"
	       "Exit status: 0 success or PASS, 1 FAIL, 2 could not run, 3 CONDITIONAL PASS.\n\n"
	       "Example:\n"
	       "  pcie-gate init >contract.ini\n"
	       "  pcie-gate check contract.ini --probe './dma-test --depth 1' -- ./dma-test\n");
	return EXIT_OK;
}

static int run_command(const char *name, int argc, char **argv)
{
	for (size_t i = 0; i < ARRAY_SIZE(commands); i++)
		if (!strcmp(name, commands[i]->name))
			return commands[i]->run(commands[i], argc, argv);
	return command_error("unknown command \"%.80s\"; see `pcie-gate --help`", name);
}

static int run(int argc, char **argv)
{
	const char *first = argc > 1 ? argv[1] : "-";

	if (!strcmp(first, "--version"))
		return printf("pcie-gate %s\n", PCIE_GATE_VERSION) < 0 ? EXIT_ERROR : EXIT_OK;
	if (!strcmp(first, "help") && argc > 2)
		return run_command(argv[2], 2, (char *[]){ argv[2], "--help", NULL });
	if (!strcmp(first, "help") || !strcmp(first, "--help") || !strcmp(first, "-h"))
		return print_help();
	if (*first == '-')
		return run_command("summary", argc, argv);
	return run_command(first, argc - 1, argv + 1);
}

int main(int argc, char **argv)
{
	int status;

	/* Tables measure UTF-8. Numbers stay in the C locale, whatever the user's is. */
	setlocale(LC_CTYPE, "C.UTF-8");
	status = run(argc, argv);
	if (fflush(stdout) || ferror(stdout))
		return command_error("cannot write to standard output: %s", strerror(errno));
	return status;
}
