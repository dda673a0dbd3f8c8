// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdarg.h>
#include <string.h>

#include "print/markup.h"

#define TEXT_BYTES 8192

void markup_print_escaped(FILE *out, const char *text)
{
	static const char special[] = "<>&\"'";
	static const char *const entities[] = { "&lt;", "&gt;", "&amp;", "&quot;", "&#39;" };

	for (const char *c = text; *c; c++) {
		const char *found = strchr(special, *c);

		/* XML has no way to write U+FFFE and U+FFFF. */
		if (!strncmp(c, "\xef\xbf\xbe", 3) || !strncmp(c, "\xef\xbf\xbf", 3))
			c += 2;
		else if (found)
			fputs(entities[found - special], out);
		else
			fputc(*c, out);
	}
}

void markup_print_text(FILE *out, const char *format, ...)
{
	char text[TEXT_BYTES], printable[TEXT_BYTES];
	va_list args;

	va_start(args, format);
	vsnprintf(text, sizeof(text), format, args);
	va_end(args);
	markup_print_escaped(out, text_set_printable(printable, sizeof(printable), text));
}
