// SPDX-License-Identifier: GPL-2.0-or-later
#include "print/markup.h"
#include "print/page.h"

static const char head[] =
	"<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
	"<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
	"<meta http-equiv=\"Content-Security-Policy\" "
	"content=\"default-src 'none'; style-src 'unsafe-inline'\">\n";

static const char text_style[] =
	"body{font:15px/1.4 system-ui,sans-serif;color:#1c2330;background:#fff;max-width:1040px;"
	"margin:24px auto;padding:0 16px;overflow-wrap:break-word;print-color-adjust:exact}\n"
	".good{--ink:#17693a;--sign:'\\2713'}\n"
	".bad{--ink:#b3201f;--wash:#fdecea;--sign:'\\2715'}\n"
	".doubt{--ink:#845400;--wash:#fff6dd;--sign:'!'}\n"
	".differs{--ink:#845400;--wash:#fff6dd;--sign:'\\2260'}\n"
	"h1{font-size:21px;font-weight:500;margin:0 0 14px}\n"
	"h1 b,summary b{color:#fff;background:var(--ink,#566074);padding:.15em .55em;border-radius:4px;"
	"margin-right:6px;white-space:nowrap}\n"
	"h2{font-size:17px;margin:18px 0 0}\n"
	"details{border-top:1px solid #d5dae2}details[open]{padding-bottom:4px}\n"
	"summary{font-weight:600;padding:7px 0;cursor:pointer;break-after:avoid}\n"
	"summary b{font-size:85%}details details{margin-left:18px}p{margin:6px 0 10px}\n"
	".scroll{overflow-x:auto;margin-bottom:12px}table{border-collapse:collapse}\n"
	"th,td{text-align:left;vertical-align:top;padding:3px 16px 3px 0}\n"
	"th{color:#566074;font-weight:600}td{border-top:1px solid #e2e6ec}\n"
	"td:not(:last-child),th{white-space:nowrap}.fields{width:100%}.fields th{width:1%}"
	".fields td{border:0}\n"
	".number{text-align:right;font-variant-numeric:tabular-nums}\n"
	"tr{break-inside:avoid}tr[class]{background:var(--wash)}\n"
	"tr>:first-child{padding-left:24px;position:relative}\n"
	"tr[class]>:first-child::before{content:var(--sign);position:absolute;left:6px;"
	"color:var(--ink);font-weight:700}\n"
	"tr.bad>:first-child,tr.differs>:first-child,.fields .bad td{font-weight:700}\n"
	".fields tr[class] th{color:var(--ink)}\n"
	".fields .bad~.bad{background:none}.fields .bad~.bad td{font-weight:400}\n"
	".beside{display:flex;flex-wrap:wrap;gap:0 24px}.beside>*{max-width:100%}\n"
	".beside>:first-child{flex:1 1 30em}\n";

static const char chart_style[] =
	".plots{display:grid;gap:0 24px}\n"
	"@media print,(min-width:720px){.plots{grid-template-columns:1fr 1fr}"
	".sizes{grid-template-columns:1fr 1fr 1fr;gap:0 12px}}\n"
	"figure{margin:6px 0;break-inside:avoid}figcaption{font-weight:600}figure svg{display:block}\n"
	"text{font-size:11px;fill:#566074}.middle{text-anchor:middle}.end{text-anchor:end}\n"
	".sizes text{font-size:15px}\n"
	"text.name{fill:#1c2330;stroke:#fff;stroke-width:3;paint-order:stroke}\n"
	"path{fill:none}.grid{stroke:#e2e6ec}.trimmed{fill:#d5dae2}\n"
	".mean{stroke:#1f5fbf;stroke-width:2}.range{stroke:#8fb2e6;stroke-width:1.5}\n"
	".bound{stroke:#1c2330;stroke-dasharray:6 4}\n"
	".earlier{stroke:#566074;stroke-width:1.5;stroke-dasharray:1.5 3}\n"
	".lane{fill:#f1f3f6}.busy{fill:#1f5fbf}.stall{fill:#d98a1f}\n"
	".ceiling{stroke:#6b7689;stroke-width:1.6}.aim{stroke:#1c2330;stroke-width:2}\n"
	".before{stroke:#566074;stroke-width:1.5}.met{fill:#17693a}.waived{fill:#b97800}\n"
	".missed{stroke:#b3201f;stroke-width:4}\n"
	".key{font-size:13px;color:#566074;margin:0 0 10px}\n"
	".key span{display:inline-block;margin-right:14px}\n"
	".key svg{width:23px;vertical-align:middle;margin-right:4px}\n";

/* Paper cannot be unfolded: it gets the sections of one verdict, but only the open points. */
static const char print_style[] =
	"@page{margin:14mm}\n"
	"@media print{body{font-size:11px;margin:0;padding:0;max-width:none}h1{font-size:17px}\n"
	".key{font-size:10px}.scroll{overflow:visible}\n"
	"summary{list-style:none}body>.section::details-content{content-visibility:visible}\n"
	"details details:not([open]),.point:not([open]){display:none}}\n";

static const char *const styles[] = {
	[MARK_GOOD] = " class=\"good\"",
	[MARK_BAD] = " class=\"bad\"",
	[MARK_DOUBT] = " class=\"doubt\"",
	[MARK_DIFFERS] = " class=\"differs\"",
	[MARK_NONE] = "",
};

static void print_element(FILE *out, const char *tag, const char *attributes, const char *text)
{
	fprintf(out, "<%s%s>", tag, attributes);
	markup_print_escaped(out, text);
	fprintf(out, "</%s>", tag);
}

static void print_title(FILE *out, enum mark mark, const char *word, const char *subject)
{
	print_element(out, "b", styles[mark], word);
	markup_print_text(out, " %s", subject);
}

void page_start(FILE *out, enum mark mark, const char *word, const char *subject)
{
	fprintf(out, "%s<style>\n%s%s%s</style>\n<title>", head, text_style, chart_style,
		print_style);
	markup_print_text(out, "%s: %s", word, subject);
	fputs("</title></head><body>\n<h1>", out);
	print_title(out, mark, word, subject);
	fputs("</h1>\n", out);
}

void page_end(FILE *out)
{
	fputs("</body></html>\n", out);
}

void page_fold_start(FILE *out, bool open, enum mark mark, const char *word, const char *subject)
{
	fprintf(out, "<details class=\"point\"%s><summary>", open ? " open" : "");
	print_title(out, mark, word, subject);
	fputs("</summary>\n", out);
}

void page_fold_end(FILE *out)
{
	fputs("</details>\n", out);
}

static void print_table(FILE *out, const struct block *block)
{
	bool fields = block->kind == BLOCK_FIELDS;

	fprintf(out, "<div class=\"scroll\"><table%s>\n", fields ? " class=\"fields\"" : "");
	for (size_t i = 0; i < block->count; i++) {
		unsigned int column = i % block->columns;
		bool is_head = !fields && i < block->columns;

		if (!column)
			fprintf(out, "%s<tr%s>", is_head ? "<thead>" : "",
				styles[block->mark[i / block->columns]]);
		print_element(out, is_head || (fields && !column) ? "th" : "td",
			      block->right_aligned & BIT(column) ? " class=\"number\"" : "",
			      block->cell[i]);
		if (column + 1 == block->columns)
			fputs(is_head ? "</tr></thead>\n" : "</tr>\n", out);
	}
	fputs("</table></div>", out);
}

static bool is_fine(const struct block *heading)
{
	for (const struct block *block = heading->next; block && block->kind != BLOCK_HEADING;
	     block = block->next)
		for (size_t row = 0; row < block->count / block->columns; row++)
			if (block->mark[row] != MARK_NONE && block->mark[row] != MARK_GOOD)
				return false;
	return true;
}

void page_print(FILE *out, struct document *document)
{
	bool folding = false;

	for (const struct block *block = document->first; block; block = block->next) {
		if (block->kind == BLOCK_HEADING) {
			fprintf(out, "%s<details class=\"section\"%s>",
				folding ? "</details>\n" : "", is_fine(block) ? "" : " open");
			print_element(out, "summary", "", block->cell[0]);
			folding = true;
		} else if (block->kind == BLOCK_PARAGRAPH) {
			print_element(out, "p", "", block->cell[0]);
		} else {
			print_table(out, block);
		}
		fputc('\n', out);
	}
	if (folding)
		page_fold_end(out);
	document_release(document);
}
