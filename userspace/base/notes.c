// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/notes.h"

void notes_add(struct notes *notes, const char *format, ...)
{
	char raw[2 * NOTE_BYTES], *text;
	va_list args;

	if (notes->count == NOTES_MAX)
		return;
	va_start(args, format);
	vsnprintf(raw, sizeof(raw), format, args);
	va_end(args);
	text = text_set_printable(notes->text[notes->count], NOTE_BYTES, raw);
	for (unsigned int i = 0; i < notes->count; i++)
		if (!strcmp(notes->text[i], text))
			return;
	notes->count++;
}

char *notes_join(const struct notes *notes, char *buffer, size_t size)
{
	*buffer = '\0';
	for (unsigned int i = 0; i < notes->count; i++)
		text_add(buffer, size, "%s%s", i ? "; " : "", notes->text[i]);
	return buffer;
}
