// SPDX-License-Identifier: GPL-2.0-or-later
#include <string.h>

#include "base/alloc.h"
#include "os/command_line.h"

#define BLANKS " \t"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
#define PLAIN LETTERS "-+=%@:,./"

static int unknown_placeholder(const char *text, const struct binding *bindings,
			       struct error *error)
{
	error_set(error, "%.*s} means nothing here; quote it, or use one of",
		  (int)strcspn(text, "}"), text);
	for (; bindings->placeholder; bindings++)
		TEXT_ADD(error->text, " %s", bindings->placeholder);
	return -1;
}

/* Checks a character that is outside quotes. */
static int check_bare(const char *text, bool starts_word, const struct binding *bindings,
		      struct error *error)
{
	size_t name = *text == '{' ? strspn(text + 1, LETTERS) : 0;

	if (name && text[1 + name] == '}' && !words_binding_at(text, bindings))
		return unknown_placeholder(text, bindings, error);
	if (starts_word && strchr("#;", *text))
		return error_set(
			error,
			"\"%c\" is ambiguous; quote it, put a comment on a line of its own, or use sh -c '...' for several commands",
			*text);
	if (strchr("|&;<>()$`*?", *text) || (starts_word && *text == '~'))
		return error_set(
			error,
			"no shell runs this, so \"%c\" would not work; quote it, or use sh -c '...'",
			*text);
	return 0;
}

/* Copies one word from *@text to @word, and moves on past it. */
static int take_word(const char **text, char *word, const struct binding *bindings,
		     struct error *error)
{
	const char *c = *text;
	char quote = 0;

	for (; *c && (quote || !strchr(BLANKS, *c)); c++) {
		if (*c == '\\' && !c[1])
			return error_set(error, "it ends with \\; keep a command on one line");
		if (quote ? *c == quote : *c == '\'' || *c == '"')
			quote = (char)(quote ? 0 : *c);
		else if (*c == '\\' && (!quote || (quote == '"' && strchr("\"\\$`", c[1]))))
			*word++ = *++c;
		else if (quote || !check_bare(c, c == *text, bindings, error))
			*word++ = *c;
		else
			return -1;
	}
	*word = '\0';
	*text = c;
	if (quote)
		return error_set(error, "a %c is not closed; add the other", quote);
	return 0;
}

static bool is_shell(const char *program)
{
	static const char *const shells[] = { "sh", "ash", "bash", "dash", "ksh", "zsh" };

	for (size_t i = 0; i < ARRAY_SIZE(shells); i++)
		if (!strcmp(basename(program), shells[i]))
			return true;
	return false;
}

/* A shell splits its script again, so only a plain value can go into one. */
static int check_scripts(char *const *argv, const struct binding *bindings, struct error *error)
{
	bool in_shell = false;

	for (; argv[0] && argv[1]; argv++) {
		in_shell = is_shell(*argv) || in_shell;
		if (!in_shell || **argv != '-' || (*argv)[1] == '-' || !strchr(*argv, 'c'))
			continue;
		in_shell = false;
		for (const struct binding *b = bindings; b->placeholder; b++)
			if (strstr(argv[1], b->placeholder) && b->value[strspn(b->value, PLAIN)])
				return error_set(error,
						 "the shell would take \"%.80s\" apart; pass it as "
						 "an argument: sh -c '... \"$1\"' sh %s",
						 b->value, b->placeholder);
	}
	return 0;
}

/* The words go into @store, which is as large as @text. */
static int split(const char *text, char *store, char **argv, const struct binding *bindings,
		 struct error *error)
{
	for (size_t count = 0; *(text += strspn(text, BLANKS)); count++) {
		if (take_word(&text, store, bindings, error))
			return -1;
		argv[count] = store;
		store += strlen(store) + 1;
	}
	if (!argv[0])
		return error_set(error, "the command is empty");
	if (argv[0][strspn(argv[0], LETTERS)] == '=')
		return error_set(error, "no shell runs this; write env before %.80s", argv[0]);
	return check_scripts(argv, bindings, error);
}

char **command_line_expand(const char *text, const struct binding *bindings, struct error *error)
{
	char **argv = xcalloc(strlen(text) / 2 + 2, sizeof(*argv)), **bound = NULL;
	char *store = must_have(strdup(text));

	if (!split(text, store, argv, bindings, error))
		bound = words_bind(argv, bindings);
	free(store);
	free(argv);
	return bound;
}
