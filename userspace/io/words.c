// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "words.h"

bool words_mention(char *const *argv, const char *placeholder)
{
	for (; *argv; argv++)
		if (strstr(*argv, placeholder))
			return true;
	return false;
}

static char *substitute(const char *word, const char *placeholder, const char *value)
{
	char *text = NULL;
	size_t length;
	FILE *out = open_memstream(&text, &length);

	if (!out)
		return NULL;
	for (const char *at; (at = strstr(word, placeholder)); word = at + strlen(placeholder))
		fprintf(out, "%.*s%s", (int)(at - word), word, value);
	fputs(word, out);
	fclose(out);
	return text;
}

char **words_substitute(char *const *argv, const char *placeholder, const char *value)
{
	size_t count = 0;
	char **copy;

	while (argv[count])
		count++;
	copy = calloc(count + 1, sizeof(*copy));
	for (size_t i = 0; copy && i < count; i++) {
		copy[i] = substitute(argv[i], placeholder, value);
		if (!copy[i]) {
			words_free(copy);
			return NULL;
		}
	}
	return copy;
}

void words_free(char **argv)
{
	for (char **word = argv; word && *word; word++)
		free(*word);
	free(argv);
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
