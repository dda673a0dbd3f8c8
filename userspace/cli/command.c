// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#include "cli/command.h"
#include "os/clock.h"
#include "print/text.h"

#define PROGRESS_TERMINAL_NS (NS_PER_SECOND / 2)
#define PROGRESS_LOG_NS (5 * NS_PER_SECOND)

static struct {
	uint64_t due_ns;
	bool on_screen;
} progress;

static __printf(2, 0) void say(const char *ending, const char *format, va_list args)
{
	char text[2048], printable[sizeof(text)];

	vsnprintf(text, sizeof(text), format, args);
	fprintf(stderr, "%spcie-gate: %s%s", progress.on_screen ? "\r\033[K" : "",
		text_set_printable(printable, sizeof(printable), text), ending);
	progress.on_screen = *ending == '\r';
}

int command_error(const char *format, ...)
{
	va_list args;

	va_start(args, format);
	say("\n", format, args);
	va_end(args);
	return EXIT_ERROR;
}

int command_fail(const struct error *error)
{
	return command_error("%s", error->text);
}

void command_note(const char *format, ...)
{
	va_list args;

	va_start(args, format);
	say("\n", format, args);
	va_end(args);
}

int command_print(struct document *document)
{
	text_print(stdout, document);
	document_release(document);
	return EXIT_OK;
}

void command_progress(const char *format, ...)
{
	uint64_t now = clock_now_ns();
	bool terminal, first = !progress.due_ns;
	va_list args;

	if (now < progress.due_ns)
		return;
	terminal = isatty(STDERR_FILENO);
	progress.due_ns = now + (terminal ? PROGRESS_TERMINAL_NS : PROGRESS_LOG_NS);
	if (first)
		return;
	va_start(args, format);
	say(terminal ? "\r" : "\n", format, args);
	va_end(args);
}

void command_progress_end(void)
{
	if (progress.on_screen)
		fputs("\033[K", stderr);
	progress.on_screen = false;
	progress.due_ns = 0;
}
