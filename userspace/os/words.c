// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdio.h>
#include <string.h>

#include "base/alloc.h"
#include "os/words.h"

bool words_mention(char *const *argv, const char *placeholder)
{
	for (; *argv; argv++)
		if (strstr(*argv, placeholder))
			return true;
	return false;
}

const struct binding *words_binding_at(const char *text, const struct binding *bindings)
{
	for (; bindings->placeholder; bindings++)
		if (!strncmp(text, bindings->placeholder, strlen(bindings->placeholder)))
			return bindings;
	return NULL;
}

static char *substitute(const char *word, const struct binding *bindings)
{
	char *text = NULL;
	size_t length;
	FILE *out = must_have(open_memstream(&text, &length));

	while (*word) {
		const struct binding *binding = words_binding_at(word, bindings);

		if (binding)
			fputs(binding->value, out);
		else
			fputc(*word, out);
		word += binding ? strlen(binding->placeholder) : 1;
	}
	fclose(out);
	return must_have(text);
}

char **words_bind(char *const *argv, const struct binding *bindings)
{
	size_t count = 0;
	char **copy;

	while (argv[count])
		count++;
	copy = xcalloc(count + 1, sizeof(*copy));
	for (size_t i = 0; i < count; i++)
		copy[i] = substitute(argv[i], bindings);
	return copy;
}

void words_free(char **argv)
{
	for (char **word = argv; word && *word; word++)
		free(*word);
	free(argv);
}

char *words_quote(char *const *argv)
{
	static const char plain[] =
		"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=%@:,./";
	char *text = NULL;
	size_t length;
	FILE *out = must_have(open_memstream(&text, &length));

	for (; *argv; argv++) {
		const char *quote = !**argv || (*argv)[strspn(*argv, plain)] ? "'" : "";

		fputs(quote, out);
		for (const char *c = *argv; *c; c++)
			fprintf(out, *c == '\'' ? "'\\'%c" : "%c", *c);
		fprintf(out, "%s%s", quote, argv[1] ? " " : "");
	}
	fclose(out);
	return must_have(text);
}

char *words_next_item(char **rest)
{
	char *item = strsep(rest, ",");

	if (!item)
		return NULL;
	item += strspn(item, " \t");
	for (size_t length = strlen(item); length && strchr(" \t", item[length - 1]);)
		item[--length] = '\0';
	return item;
}
