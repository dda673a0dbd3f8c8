// SPDX-License-Identifier: GPL-2.0-or-later
#include <err.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"

void command_run(char *output, size_t size, const char *format, ...)
{
	char command[512] = "exec ";
	va_list arguments;
	FILE *pipe;

	va_start(arguments, format);
	vsnprintf(command + strlen(command), sizeof(command) - strlen(command), format, arguments);
	va_end(arguments);
	pipe = popen(command, "re");
	if (!pipe)
		err(1, "%s", command);
	if (size)
		output[fread(output, 1, size - 1, pipe)] = 0;
	while (getc(pipe) != EOF)
		continue;
	if (pclose(pipe))
		errx(1, "failed: %s", command);
}

void refload(const struct device *device, const char *arguments)
{
	command_run(NULL, 0, "refload --device %s %s", device->address, arguments);
}

__u64 refload_count(const struct device *device, const char *key)
{
	char text[1024];

	command_run(text, sizeof(text), "refload --device %s --counts", device->address);
	for (char *rest = text, *line; (line = strsep(&rest, "\n"));)
		if (!strcmp(strsep(&line, "="), key) && line)
			return strtoull(line, NULL, 10);
	errx(1, "refload does not count %s", key);
}

__u64 refload_accesses(const struct device *device)
{
	return refload_count(device, "bar_reads") + refload_count(device, "bar_writes");
}
