// SPDX-License-Identifier: GPL-2.0-or-later
/* The escapes of quoted-printable, HTML, Markdown, JSON and terminals. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "inspect/paste_cleaner.h"

#define LONGEST_TAG 512

/* Each returns the length of the escape at @in, or 0, and may set the character it stands for. */
typedef size_t escape_fn(const char *in, char *out);

static size_t quoted_printable(const char *in, char *out)
{
	char digits[3] = {};

	if (!in[1] || !in[2] || strspn(memcpy(digits, in + 1, 2), "0123456789ABCDEF") != 2)
		return 0;
	/* In "secondary=20, subordinate=21" they are buses. Mail has no cause to escape there. */
	if (in[3] == ',')
		return 0;
	*out = (char)(strtoul(digits, NULL, 16) ?: ' ');
	return 3;
}

static size_t entity(const char *in, char *out)
{
	size_t length = 1;
	unsigned long code = 0;

	while (!strncmp(in + length, "amp;", 4))
		length += 4;
	if (in[length] == '#')
		code = (in[length + 1] | 32) == 'x' ? strtoul(in + length + 2, NULL, 16) :
						      strtoul(in + length + 1, NULL, 10);
	else if (!strncmp(in + length, "plus;", 5))
		code = '+';
	for (size_t i = length; i < length + 9; i++) {
		if (in[i] == ';') {
			*out = (char)(code > ' ' && code < 127 ? code : ' ');
			return i + 1;
		}
		if (!isalnum((unsigned char)in[i]) && in[i] != '#')
			break;
	}
	return length > 1 ? length : 0;
}

/* By name, because "<access denied>" and "<TAbort- >SERR" are lspci's own. */
static size_t html_tag(const char *in, char *out)
{
	static const char *const inline_tags[] = { "span", "b", "i", "a", "em", "strong", "font" };
	static const char *const other_tags[] = {
		"br", "p", "div", "pre", "code", "td", "tr", "li"
	};
	const char *name = in + 1 + (in[1] == '/');
	size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz");
	size_t known = 0;
	const char *end;

	for (size_t i = 0; i < ARRAY_SIZE(inline_tags); i++)
		known += strlen(inline_tags[i]) == length && !strncmp(name, inline_tags[i], length);
	for (size_t i = 0; i < ARRAY_SIZE(other_tags); i++)
		if (strlen(other_tags[i]) == length && !strncmp(name, other_tags[i], length)) {
			known++;
			*out = ' ';
		}
	end = known ? memchr(name, '>', strnlen(name, LONGEST_TAG)) : NULL;
	return end ? end + 1 - in : 0;
}

static size_t backslash(const char *in, char *out)
{
	if (in[1] == 'n' || in[1] == 't' || in[1] == 'r')
		*out = ' ';
	else if (ispunct((unsigned char)in[1]))
		*out = in[1];
	return *out ? 2 : 0;
}

static void decode(char *text, const char *starts, escape_fn *escape)
{
	char *in = strpbrk(text, starts), *out = in;

	while (in && *in) {
		char plain = 0;
		size_t length = strchr(starts, *in) ? escape(in, &plain) : 0;

		if (!length)
			*out++ = *in++;
		else if (plain)
			*out++ = plain;
		in += length;
	}
	if (out)
		*out = '\0';
}

void paste_decode_escapes(char *text)
{
	if (!strpbrk(text, "=\033\\<&\xc2\xc3\xe2"))
		return;
	decode(text, "=", quoted_printable);
	text_make_plain(text);
	decode(text, "\\", backslash);
	decode(text, "<", html_tag);
	decode(text, "&", entity);
}
