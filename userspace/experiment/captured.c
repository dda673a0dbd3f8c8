// SPDX-License-Identifier: GPL-2.0-or-later
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "experiment/captured.h"

int captured_open(const char *file, struct error *error)
{
	int fd = open(file, O_WRONLY | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, 0666);

	if (fd < 0)
		error_set(error, "cannot create %.500s: %s", file, strerror(errno));
	return fd;
}

void captured_close(int fd)
{
	if (fd >= 0)
		close(fd);
}

/* Closes @in, which may be NULL. */
static void quote_from(FILE *in, char *quote)
{
	size_t used = 0;

	for (int c, taken = 0; in && ++taken < CAPTURED_QUOTE_BYTES && (c = getc(in)) != EOF;)
		if (c > ' ')
			quote[used++] = (char)c;
		else if (used && quote[used - 1] != ' ')
			quote[used++] = ' ';
	quote[used - (used && quote[used - 1] == ' ')] = '\0';
	if (in)
		fclose(in);
}

void captured_quote_start(const char *file, char *quote)
{
	quote_from(fopen(file, "re"), quote);
}

void captured_quote_end(const char *file, char *quote)
{
	FILE *in = fopen(file, "re");

	if (in && fseek(in, 1 - CAPTURED_QUOTE_BYTES, SEEK_END))
		rewind(in);
	quote_from(in, quote);
}
