// SPDX-License-Identifier: GPL-2.0-or-later
/* Stands in for libFuzzer: gives a target each file named, once. */
#include <err.h>
#include <sys/stat.h>

#include "fuzz.h"

static void replay(const char *name)
{
	FILE *in = fopen(name, "re");
	struct stat status;
	uint8_t *data;

	if (!in || fstat(fileno(in), &status))
		err(2, "%s", name);
	data = malloc(status.st_size);
	fprintf(stderr, "%s\n", name);
	LLVMFuzzerTestOneInput(data, fread(data, 1, status.st_size, in));
	free(data);
	fclose(in);
}

int main(int argc, char **argv)
{
	for (int i = 1; i < argc; i++)
		replay(argv[i]);
	return argc < 2;
}
