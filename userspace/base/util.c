// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/util.h"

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

size_t text_space_length(const char *text)
{
	static const char *const wide[] = { "\u00a0", "\u2009", "\u202f", "\xa0" };

	if (!(*text & 0x80))
		return *text && strchr(" \t\n\v\f\r", *text);
	for (size_t i = 0; i < ARRAY_SIZE(wide); i++)
		if (!strncmp(text, wide[i], strlen(wide[i])))
			return strlen(wide[i]);
	return 0;
}

/* The length of the well-formed UTF-8 character at @c, or 0. */
static size_t utf8_length(const unsigned char *c)
{
	size_t length = *c < 0x80 ? 1 : *c < 0xc2 ? 0 : *c < 0xe0 ? 2 : *c < 0xf0 ? 3 : 4;

	for (size_t i = 1; i < length; i++)
		if ((c[i] & 0xc0) != 0x80)
			return 0;
	if (*c > 0xf4 || (*c == 0xe0 && c[1] < 0xa0) || (*c == 0xed && c[1] > 0x9f) ||
	    (*c == 0xf0 && c[1] < 0x90) || (*c == 0xf4 && c[1] > 0x8f))
		return 0;
	return length;
}

char *text_set_printable(char *buffer, size_t size, const char *text)
{
	size_t used = 0;

	/* Most text is plain ASCII to its end. */
	while (used + 1 < size && text[used] >= ' ' && text[used] <= '~')
		used++;
	memcpy(buffer, text, used);
	for (const unsigned char *c = (const unsigned char *)text + used; *c;) {
		size_t length = utf8_length(c);
		bool control = *c < ' ' || (*c >= 0x7f && *c < 0xa0) ||
			       (length == 2 && *c == 0xc2 && c[1] < 0xa0);
		char latin1[] = { (char)(0xc0 | *c >> 6), (char)(*c & 0xbf) };
		size_t count = control ? 1 : length ?: sizeof(latin1);

		if (used + count >= size)
			break;
		memcpy(buffer + used, control ? " " : length ? (const char *)c : latin1, count);
		used += count;
		c += length ?: 1;
	}
	buffer[used] = '\0';
	return buffer;
}
