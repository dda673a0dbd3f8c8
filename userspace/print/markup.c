// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdarg.h>
#include <string.h>

#include "print/markup.h"

#define TEXT_BYTES 8192

static void print_escaped(FILE *out, const char *text)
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
	print_escaped(out, text_set_printable(printable, sizeof(printable), text));
}

static void print_element(FILE *out, const char *tag, const char *attributes, const char *text)
{
	fprintf(out, "<%s%s>", tag, attributes);
	print_escaped(out, text);
	fprintf(out, "</%s>", tag);
}

static void print_table(FILE *out, const struct block *block)
{
	bool fields = block->kind == BLOCK_FIELDS;

	fprintf(out, "<div class=\"scroll\"><table%s>\n", fields ? " class=\"fields\"" : "");
	for (size_t i = 0; i < block->count; i++) {
		unsigned int column = i % block->columns;
		bool title = fields ? !column : i < block->columns;

		fputs(column ? "" : "<tr>", out);
		print_element(out, title ? "th" : "td",
			      block->right_aligned & BIT(column) ? " class=\"number\"" : "",
			      block->cell[i]);
		fputs(column + 1 < block->columns ? "" : "</tr>\n", out);
	}
	fputs("</table></div>", out);
}

void markup_print_document(FILE *out, struct document *document)
{
	for (const struct block *block = document->first; block; block = block->next) {
		if (block->kind == BLOCK_HEADING || block->kind == BLOCK_PARAGRAPH)
			print_element(out, block->kind == BLOCK_HEADING ? "h2" : "p", "",
				      block->cell[0]);
		else
			print_table(out, block);
		fputc('\n', out);
	}
	document_release(document);
}
