// SPDX-License-Identifier: GPL-2.0-or-later
#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/quantity.h"
#include "cli/options.h"

#define MAX_OPTIONS 32
/* getopt returns this plus its index for a long option, and this for an operand. */
#define LONG_OPTION 256
#define OPERAND 1

struct parser {
	const struct command *command;
	unsigned int count;
	struct cli_option option[MAX_OPTIONS];
	const char *given[MAX_OPTIONS];
	struct option longs[MAX_OPTIONS + 1];
	char letters[2 * MAX_OPTIONS + 3];
	struct words *operands;
	bool help;
};

int options_error(const struct command *command, const char *format, ...)
{
	struct error error;
	va_list args;

	va_start(args, format);
	vsnprintf(error.text, sizeof(error.text), format, args);
	va_end(args);
	return command_error("%s; see `pcie-gate %s --help`", error.text, command->name);
}

static void print_lines(const char *prefix, const char *text)
{
	for (size_t length; *text; text += length + !!text[length]) {
		length = strcspn(text, "\n");
		printf("%s%.*s\n", prefix, (int)length, text);
	}
}

static void print_help(const struct parser *parser)
{
	const struct command *command = parser->command;
	char text[80];

	printf("%s\n\nUsage:\n", command->summary);
	print_lines(TEXT_SET(text, "  pcie-gate %s ", command->name), command->usage);
	if (command->details)
		printf("\n%s\n", command->details);
	printf("\nOptions:\n");
	for (unsigned int i = 0; i < parser->count; i++) {
		const struct cli_option *option = &parser->option[i];

		TEXT_SET(text, option->letter ? "-%c, " : "    ", option->letter);
		TEXT_ADD(text, "--%s %s", option->name, option->value ?: "");
		printf("  %-24s %s\n", text, option->help);
	}
	printf("\nExample:\n");
	print_lines("  ", command->example);
}

static void add_option(struct parser *parser, struct cli_option option)
{
	unsigned int i = parser->count++;

	parser->option[i] = option;
	parser->longs[i] =
		(struct option){ option.name, !!option.value, NULL, LONG_OPTION + (int)i };
	if (option.letter)
		TEXT_ADD(parser->letters, "%c%s", option.letter, option.value ? ":" : "");
}

static void add_word(const struct parser *parser, struct words *words, const char *word)
{
	if (words->count == WORDS_MAX)
		exit(options_error(parser->command, "over %d arguments", WORDS_MAX));
	words->word[words->count++] = word;
}

/* The option for getopt's @code, which came from the argument @word. */
static const struct cli_option *find_option(const struct parser *parser, int code, const char *word)
{
	if (code == ':')
		exit(options_error(parser->command, "%s needs a value", word));
	for (unsigned int i = 0; i < parser->count; i++) {
		const struct cli_option *option = &parser->option[i];

		if (code == option->letter || (code == LONG_OPTION + (int)i &&
					       strcspn(word + 2, "=") == strlen(option->name)))
			return option;
	}
	exit(options_error(parser->command, "unknown option %.80s", word));
}

static void take_option(struct parser *parser, const struct cli_option *option)
{
	const char **given = &parser->given[option - parser->option];

	if (option->flag)
		*option->flag = true;
	else if (option->list)
		add_word(parser, option->list, optarg);
	else if (option->rest)
		parser->operands = option->rest;
	else if (*given)
		exit(options_error(parser->command, "--%s is given twice", option->name));
	else
		*given = optarg;
}

static void store_values(const struct parser *parser)
{
	struct error error;

	for (unsigned int i = 0; i < parser->count; i++)
		if (parser->option[i].required && !parser->given[i])
			exit(options_error(parser->command, "--%s is missing",
					   parser->option[i].name));
	for (unsigned int i = 0; i < parser->count; i++) {
		const struct cli_option *option = &parser->option[i];
		const char *text = parser->given[i];

		if (!text)
			continue;
		if (option->text)
			*option->text = text;
		if ((option->number && option->parse(text, option->number, &error)) ||
		    (option->real && option->parse_real(text, option->real, &error)))
			exit(command_error("--%s: %s", option->name, error.text));
	}
}

static void check_operands(const struct command *command, const struct arguments *arguments)
{
	const struct words *operands = &arguments->operands;

	if (operands->count < arguments->min_operands)
		exit(options_error(command, "an argument is missing: pcie-gate %s %.*s",
				   command->name, (int)strcspn(command->usage, "\n"),
				   command->usage));
	if (operands->count > arguments->max_operands)
		exit(options_error(
			command,
			"unexpected argument \"%.80s\"; quote a value that holds a space%s",
			operands->word[arguments->max_operands],
			arguments->takes_command ? ", and put -- before a command" : ""));
}

void options_parse(const struct command *command, const struct cli_option *options, int argc,
		   char **argv, struct arguments *arguments)
{
	struct parser parser = { command, .letters = "-:", .operands = &arguments->operands };

	for (; options->name; options++)
		add_option(&parser, *options);
	add_option(&parser, (struct cli_option){ "json", NULL, "print the result as JSON",
						 .flag = &arguments->json });
	add_option(&parser, (struct cli_option){ "help", NULL, "print this help", 'h',
						 .flag = &parser.help });
	optind = 0;
	for (int at = 1, code;
	     (code = getopt_long(argc, argv, parser.letters, parser.longs, NULL)) >= 0;
	     at = optind) {
		if (code == OPERAND)
			add_word(&parser, parser.operands, optarg);
		else
			take_option(&parser, find_option(&parser, code, argv[at]));
		if (parser.help) {
			print_help(&parser);
			exit(EXIT_OK);
		}
	}
	if (arguments->takes_command && optind < argc)
		arguments->command = argv + optind;
	for (int i = optind; !arguments->command && i < argc; i++)
		add_word(&parser, parser.operands, argv[i]);
	check_operands(command, arguments);
	store_values(&parser);
}

int option_value(const char *name, const char *text, option_parse_fn *parse, uint64_t *value,
		 struct error *error)
{
	if (text && parse(text, value, error))
		return error_prefix(error, "--%s: ", name);
	return 0;
}

int option_parse_count(const char *text, uint64_t *count, struct error *error)
{
	return quantity_parse_count(text, UINT32_MAX, count, error);
}
