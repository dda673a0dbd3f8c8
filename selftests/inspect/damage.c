// SPDX-License-Identifier: GPL-2.0-or-later
#include <ctype.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#include "damage.h"

struct job {
	FILE *out;
	struct random *random;
	unsigned int choice; /* drawn once for the whole text */
	unsigned int number; /* of the line, from 0 */
};

/* Writes one line, with its ending. */
typedef void damage_fn(struct job *job, const char *line);

#define CHOOSE(job, ...)                                              \
	({                                                            \
		static const char *const choices[] = { __VA_ARGS__ }; \
		choices[(job)->choice % ARRAY_SIZE(choices)];         \
	})

static void replace(struct job *job, const char *line, const char *from, const char *to)
{
	for (; *line; line++)
		if (strchr(from, *line))
			fputs(to, job->out);
		else
			fputc(*line, job->out);
	fputc('\n', job->out);
}

static void unindent(struct job *job, const char *line)
{
	fprintf(job->out, "%s\n", line + strspn(line, " \t"));
}

static void change_tabs(struct job *job, const char *line)
{
	replace(job, line, "\t", CHOOSE(job, " ", "    ", "        ", "\u00a0\u00a0"));
}

static void colour(struct job *job, const char *line)
{
	const char *word = CHOOSE(job, "Lnk", "Width", "MaxPay", "x1");

	for (const char *hit; (hit = strstr(line, word)); line = hit + strlen(word))
		fprintf(job->out, "%.*s\033[01;31m\033[K%s\033[m\033[K", (int)(hit - line), line,
			word);
	fprintf(job->out, "%s\n", line);
}

static void wrap_words(struct job *job, const char *line)
{
	size_t width = 40 + job->choice % 60, flowed = job->choice / 60 % 2;

	while (strlen(line) > width) {
		const char *space = memrchr(line, ' ', width);

		if (!space || space <= line + strspn(line, " \t"))
			break;
		fprintf(job->out, "%.*s\n", (int)(space - line + flowed), line);
		line = space + 1;
	}
	fprintf(job->out, "%s\n", line);
}

static void wrap_anywhere(struct job *job, const char *line)
{
	size_t width = 40 + job->choice % 60;

	for (; strlen(line) > width; line += width)
		fprintf(job->out, "%.*s\n", (int)width, line);
	fprintf(job->out, "%s\n", line);
}

static void join_lines(struct job *job, const char *line)
{
	fprintf(job->out, "%s ", line);
}

static void double_space(struct job *job, const char *line)
{
	fprintf(job->out, "%s%s\n\n", line, CHOOSE(job, "", "  "));
}

static void prefix(struct job *job, const char *line)
{
	fprintf(job->out, "%s%s\n",
		CHOOSE(job, "> ", ">> ", "> > ", "    ", "# ", "+", "| ", " * ", "- "), line);
}

static void number_lines(struct job *job, const char *line)
{
	unsigned int number = job->number + (job->choice / 3 % 2 ? 1 : 1190);

	if (job->choice % 3 == 0)
		fprintf(job->out, "%6u\t%s\n", number, line);
	else if (job->choice % 3 == 1)
		fprintf(job->out, "%4u  %s\n", number, line);
	else
		fprintf(job->out, "%u:%s\n", number, line);
}

static void mark_up(struct job *job, const char *line)
{
	const char *mark = CHOOSE(job, "`", "**");

	fprintf(job->out, "%s%s%s\n", mark, line, mark);
}

static void introduce(struct job *job, const char *line)
{
	if (!job->number)
		fputs(CHOOSE(job,
			     "Hi,\n\nmy card at 7f:1f.7 is slow, Speed 8GT/s at best.\n\n```text\n",
			     "root@host:~# lspci -vvv\n",
			     "Date: Tue, 3 Mar 2026 10:20:30 +0100\n\n"),
		      job->out);
	fprintf(job->out, "%s\n", line);
}

static void html(struct job *job, const char *line)
{
	for (; *line; line++)
		if (*line == '&')
			fputs("&amp;", job->out);
		else if (strchr("<>", *line))
			fputs(*line == '<' ? "&lt;" : "&gt;", job->out);
		else if (strchr("+/", *line) && job->choice % 2)
			fprintf(job->out, *line == '+' ? "&#%d;" : "&#x%X;", *line);
		else if (*line == ' ' && job->choice % 3 == 0)
			fputs("&nbsp;", job->out);
		else
			fputc(*line, job->out);
	fputs(job->choice % 5 ? "\n" : "<br>\n", job->out);
}

static void quoted_printable(struct job *job, const char *line)
{
	int column = 0;

	for (const unsigned char *c = (const unsigned char *)line; *c; c++) {
		bool plain = *c != '=' && *c < 127 && (*c > ' ' || (*c == ' ' && c[1]));

		if (column > 72) {
			fputs("=\n", job->out);
			column = 0;
		}
		column += fprintf(job->out, plain ? "%c" : "=%02X", *c);
	}
	fputc('\n', job->out);
}

static void json_string(struct job *job, const char *line)
{
	for (; *line; line++)
		if (strchr("\t\"\\", *line))
			fprintf(job->out, "\\%c", *line == '\t' ? 't' : *line);
		else
			fputc(*line, job->out);
	fputs("\\n", job->out);
}

static void change_endings(struct job *job, const char *line)
{
	fprintf(job->out, "%s%s%s", job->number || job->choice % 3 ? "" : "\ufeff", line,
		CHOOSE(job, "\r\n", "\r"));
}

static void drop_line(struct job *job, const char *line)
{
	bool starts_device = isxdigit((unsigned char)*line) && strchr(line, '.');

	if (starts_device || random_unit(job->random) > 0.1 + job->choice % 8 / 10.0)
		fprintf(job->out, "%s\n", line);
}

static void apply(struct text *text, struct random *random, const char *name, damage_fn *damage)
{
	struct job job = { .random = random, .choice = random_unit(random) * 1e6 };
	char *old = text->bytes, *rest = old;

	job.out = open_memstream(&text->bytes, &text->length);
	for (char *line; (line = strsep(&rest, "\n")) && (rest || *line); job.number++)
		damage(&job, line);
	fclose(job.out);
	free(old);
	TEXT_ADD(text->history, " %s(%u)", name, job.choice);
}

static void save_as_utf16(struct text *text)
{
	iconv_t encoder = iconv_open("UTF-16", "UTF-8");
	size_t size = 2 * text->length + 4, room = size;
	char *bytes = calloc(1, size + 1), *in = text->bytes, *out = bytes;

	if (!bytes || iconv(encoder, &in, &text->length, &out, &room))
		abort();
	iconv_close(encoder);
	free(text->bytes);
	text->bytes = bytes;
	text->length = size - room;
	TEXT_ADD(text->history, " utf16");
}

#define DAMAGE(function)            \
	{                           \
#function, function \
	}

void damage_harmlessly(struct text *text, struct random *random)
{
	/* At most one of each row. */
	static const struct {
		const char *name;
		damage_fn *damage;
	} stages[][5] = {
		{ DAMAGE(unindent), DAMAGE(change_tabs), DAMAGE(introduce) },
		{ DAMAGE(wrap_words), DAMAGE(wrap_anywhere), DAMAGE(join_lines), DAMAGE(colour),
		  DAMAGE(number_lines) },
		{ DAMAGE(double_space), DAMAGE(prefix), DAMAGE(mark_up) },
		{ DAMAGE(html), DAMAGE(quoted_printable), DAMAGE(json_string) },
		{ DAMAGE(change_endings) },
	};

	for (size_t i = 0; i < ARRAY_SIZE(stages); i++) {
		size_t pick = random_unit(random) * (ARRAY_SIZE(*stages) + 1);

		if (pick < ARRAY_SIZE(*stages) && stages[i][pick].damage)
			apply(text, random, stages[i][pick].name, stages[i][pick].damage);
		/* Half a word on a line that is then changed again is past mending. */
		if (pick < ARRAY_SIZE(*stages) && stages[i][pick].damage == wrap_anywhere)
			i = ARRAY_SIZE(stages) - 2;
	}
	if (random_unit(random) < 0.1 && !strstr(text->history, "wrap_anywhere"))
		save_as_utf16(text);
}

void damage_drop_lines(struct text *text, struct random *random)
{
	apply(text, random, "drop_line", drop_line);
}
