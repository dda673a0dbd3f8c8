// SPDX-License-Identifier: GPL-2.0-or-later
#include <ctype.h>
#include <iconv.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

#include "base/alloc.h"
#include "base/util.h"

#define LAST_CHARACTER 0x10ffff

char *text_set(char *buffer, size_t size, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	vsnprintf(buffer, size, format, args);
	va_end(args);
	return buffer;
}

char *text_add(char *buffer, size_t size, const char *format, ...)
{
	size_t used = strlen(buffer);
	va_list args;

	va_start(args, format);
	vsnprintf(buffer + used, size - used, format, args);
	va_end(args);
	return buffer;
}

char *text_join(char *buffer, size_t size, const char *separator, const char *format, ...)
{
	size_t used = *buffer ? strlen(text_add(buffer, size, "%s", separator)) : 0;
	va_list args;

	va_start(args, format);
	vsnprintf(buffer + used, size - used, format, args);
	va_end(args);
	return buffer;
}

size_t text_character(const char *text, uint32_t *code)
{
	static iconv_t decoder;
	char *in = (char *)text, *out = (char *)code;
	size_t left, room = sizeof(*code);

	*code = (unsigned char)*text;
	if (*code < 0x80)
		return 1;
	if (!decoder)
		decoder = iconv_open("WCHAR_T", "UTF-8");
	must_have((intptr_t)decoder == -1 ? NULL : decoder);
	left = strnlen(text, sizeof(*code));
	iconv(decoder, &in, &left, &out, &room);
	if (!room && *code <= LAST_CHARACTER)
		return in - text;
	/* Contracts, plans and pastes that were saved as Latin-1 must go on opening. */
	*code = (unsigned char)*text;
	return 1;
}

size_t text_space_length(const char *text)
{
	uint32_t code;
	size_t length = text_character(text, &code);

	return code && wcschr(L" \t\n\v\f\r\u00a0\u2009\u202f", (wchar_t)code) ? length : 0;
}

/* Unicode's Bidi_Control. Unseen, they reorder the text around them, figures and verdicts too. */
static bool is_bidi_control(uint32_t code)
{
	return code == 0x061c || code == 0x200e || code == 0x200f ||
	       (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

char *text_set_printable(char *buffer, size_t size, const char *text)
{
	size_t used = 0;

	/* Most text is plain ASCII to its end. */
	while (used + 1 < size && text[used] >= ' ' && text[used] <= '~')
		used++;
	memcpy(buffer, text, used);
	for (text += used; *text;) {
		uint32_t code;
		size_t length = text_character(text, &code);
		char shown[16];

		if (code < ' ' || (code >= 0x7f && code < 0xa0))
			TEXT_SET(shown, " ");
		else if (is_bidi_control(code))
			TEXT_SET(shown, "<U+%04X>", code);
		else if (length == 1 && code >= 0x80)
			TEXT_SET(shown, "%c%c", 0xc0 | code >> 6, code & 0xbf);
		else
			TEXT_SET(shown, "%.*s", (int)length, text);
		if (used + strlen(shown) >= size)
			break;
		used = stpcpy(buffer + used, shown) - buffer;
		text += length;
	}
	buffer[used] = '\0';
	return buffer;
}

char *text_printable(const char *text)
{
	size_t size = TEXT_PRINTABLE_GROWTH * strlen(text) + 1;

	return text_set_printable(must_have(malloc(size)), size, text);
}

/* The length of the colour code or typographer's sign at @text, or 0. *@plain stands for it. */
static size_t decoration_length(const char *text, char *plain)
{
	static const struct {
		const char *text;
		char plain;
	} signs[] = { { "\u2010", '-' }, { "\u2011", '-' }, { "\u2013", '-' }, { "\u2212", '-' },
		      { "\u00d7", 'x' }, { "\u00a0", ' ' }, { "\u200b", 0 },   { "\u00ad", 0 } };

	*plain = 0;
	if (*text == '\033' && text[1] == '[') {
		size_t length = 2 + strspn(text + 2, "0123456789;?");

		return isalpha((unsigned char)text[length]) ? length + 1 : 0;
	}
	for (size_t i = 0; *text & 0x80 && i < ARRAY_SIZE(signs); i++)
		if (!strncmp(text, signs[i].text, strlen(signs[i].text))) {
			*plain = signs[i].plain;
			return strlen(signs[i].text);
		}
	return 0;
}

char *text_make_plain(char *text)
{
	char *in = strpbrk(text, "\033\xc2\xc3\xe2"), *out = in;

	if (!in)
		return text;
	while (*in) {
		char plain;
		size_t length = decoration_length(in, &plain);

		if (!length)
			*out++ = *in++;
		else if (plain)
			*out++ = plain;
		in += length;
	}
	*out = '\0';
	return text;
}
