// SPDX-License-Identifier: GPL-2.0-or-later
#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"
#include "os/lines.h"

#define CHUNK ((size_t)65536)

struct lines {
	int fd;
	char *name;
	size_t max_length;
	uint64_t number;
	unsigned int blank_run;
	uint64_t bytes_read;
	uint64_t file_bytes;
	bool started, at_end;
	bool after_cr; /* an LF that comes next belongs to the previous line's ending */
	struct line last;
	bool again; /* that line was put back */
	bool utf16;
	iconv_t decoder;
	char raw[CHUNK]; /* read, but not yet decoded */
	size_t raw_used;
	size_t start, end; /* of what is waiting in text[] */
	char text[];
};

static struct lines *lines_new(int fd, const char *name, size_t max_length, struct error *error)
{
	struct lines *lines;
	struct stat status;

	if (fd < 0) {
		error_set(error, "cannot open %s: %s", name, strerror(errno));
		return NULL;
	}
	/* A chunk of UTF-16 grows by half at most. */
	lines = xcalloc(1, sizeof(*lines) + max_length + 2 * CHUNK);
	lines->name = must_have(strdup(name));
	lines->fd = fd;
	lines->max_length = max_length;
	if (!fstat(fd, &status) && S_ISREG(status.st_mode))
		lines->file_bytes = status.st_size;
	return lines;
}

struct lines *lines_attach(int fd, const char *name, size_t max_length, struct error *error)
{
	return lines_new(fcntl(fd, F_DUPFD_CLOEXEC, 0), name, max_length, error);
}

struct lines *lines_open(const char *file, size_t max_length, struct error *error)
{
	if (!strcmp(file, "-"))
		return lines_attach(STDIN_FILENO, "standard input", max_length, error);
	return lines_new(open(file, O_RDONLY | O_CLOEXEC), file, max_length, error);
}

void lines_close(struct lines *lines)
{
	if (!lines)
		return;
	if (lines->utf16)
		iconv_close(lines->decoder);
	close(lines->fd);
	free(lines->name);
	free(lines);
}

const char *lines_name(const struct lines *lines)
{
	return lines->name;
}

double lines_progress(const struct lines *lines)
{
	return lines->file_bytes ? (double)lines->bytes_read / (double)lines->file_bytes : NAN;
}

static int line_error(const struct lines *lines, struct error *error)
{
	return error_prefix(error, "%s:%" PRIu64 ": ", lines->name, lines->number + 1);
}

static int read_raw(struct lines *lines, struct error *error)
{
	ssize_t got;

	do {
		got = read(lines->fd, lines->raw + lines->raw_used, CHUNK - lines->raw_used);
	} while (got < 0 && errno == EINTR);
	if (got < 0)
		return error_set(error, "cannot read %s: %s", lines->name, strerror(errno));
	lines->raw_used += got;
	lines->bytes_read += got;
	lines->at_end = !got;
	return 0;
}

static int detect_encoding(struct lines *lines, struct error *error)
{
	lines->started = true;
	while (lines->raw_used < 2 && !lines->at_end)
		if (read_raw(lines, error))
			return -1;
	if (memcmp(lines->raw, "\xff\xfe", 2) && memcmp(lines->raw, "\xfe\xff", 2))
		return 0;
	lines->decoder = iconv_open("UTF-8", "UTF-16");
	lines->utf16 = (intptr_t)lines->decoder != -1;
	if (!lines->utf16)
		return error_set(error, "%s is UTF-16; save it as UTF-8", lines->name);
	return 0;
}

/* Adds the next chunk to text[]. */
static int fill(struct lines *lines, struct error *error)
{
	char *in = lines->raw, *out;
	size_t room = 2 * CHUNK - 1;

	lines->end -= lines->start;
	memmove(lines->text, lines->text + lines->start, lines->end);
	lines->start = 0;
	if (lines->started ? read_raw(lines, error) : detect_encoding(lines, error))
		return -1;
	out = lines->text + lines->end;
	if (!lines->utf16) {
		out = mempcpy(out, in, lines->raw_used);
		lines->raw_used = 0;
	} else if (iconv(lines->decoder, &in, &lines->raw_used, &out, &room) == (size_t)-1 &&
		   (errno != EINVAL || lines->at_end)) {
		return error_set(error, "%s is not text: it starts as UTF-16, but is not",
				 lines->name);
	}
	memmove(lines->raw, in, lines->raw_used);
	lines->end = out - lines->text;
	*out = '\0';
	return 0;
}

/* Brings a whole line to text[start], and returns its length in *@length. */
static int find_line(struct lines *lines, size_t *length, struct error *error)
{
	for (*length = 0;;) {
		if (lines->after_cr && lines->start < lines->end) {
			lines->start += lines->text[lines->start] == '\n';
			lines->after_cr = false;
		}
		*length += strcspn(lines->text + lines->start + *length, "\r\n");
		if (*length > lines->max_length) {
			error_set(error, "the line is longer than the limit of %zu bytes",
				  lines->max_length);
			return line_error(lines, error);
		}
		if (lines->start + *length < lines->end || lines->at_end)
			return 0;
		if (fill(lines, error))
			return -1;
	}
}

int lines_next(struct lines *lines, struct line *line, struct error *error)
{
	size_t length;
	char *text;

	if (lines->again) {
		lines->again = false;
		*line = lines->last;
		return 1;
	}
	if (find_line(lines, &length, error))
		return -1;
	if (lines->start == lines->end)
		return 0;
	text = lines->text + lines->start;
	line->ended = lines->start + length < lines->end;
	if (line->ended && !text[length]) {
		error_set(error, "this is not text: it holds a NUL byte");
		return line_error(lines, error);
	}
	lines->blank_run = strspn(text, " \t") == length ? lines->blank_run + 1 : 0;
	if (lines->blank_run > LINES_MAX_BLANK) {
		error_set(error, "there are over %d blank lines in a row", LINES_MAX_BLANK);
		return line_error(lines, error);
	}
	lines->after_cr = text[length] == '\r';
	lines->start += length + line->ended;
	text[length] = '\0';
	line->text = text + (strncmp(text, "\ufeff", 3) ? 0 : 3);
	line->length = length - (line->text - text);
	line->number = ++lines->number;
	lines->last = *line;
	return 1;
}

void lines_unread(struct lines *lines)
{
	lines->again = true;
}
