// SPDX-License-Identifier: GPL-2.0-or-later
#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "os/process.h"
#include "top.h"

/* build.mk puts the RTL and what compiles it in this folder, beside the program. */
#define KIT_SUFFIX ".kit"

static int build(char *kit, char *bus, char *parameters, char *object, struct error *error)
{
	char script[PATH_MAX];
	char *const argv[] = { TEXT_SET(script, "%s/model", kit), bus, parameters, object, NULL };
	struct process_result result;

	fprintf(stderr, "Compiling perf_evidence_%s with%s, once\n", bus, parameters);
	if (process_run(argv, STDERR_FILENO, 0, &result, error))
		return -1;
	if (result.status || result.stop_signal)
		return error_set(error,
				 "the monitor was not compiled; that takes Verilator and g++");
	return 0;
}

const struct top *top_load(const char *bus, const char *parameters, struct error *error)
{
	char kit[PATH_MAX] = "", object[PATH_MAX];
	const struct top *top;
	void *library;

	if (readlink("/proc/self/exe", kit, sizeof(kit) - 1) < 0) {
		error_set(error, "cannot find this program's folder: %s", strerror(errno));
		return NULL;
	}
	TEXT_ADD(kit, KIT_SUFFIX);
	TEXT_SET(object, "%s/%s%s.so", kit, bus, parameters);
	for (char *space = object + strlen(kit); (space = strchr(space, ' '));)
		*space = '-';
	if (access(object, F_OK) && build(kit, (char *)bus, (char *)parameters, object, error))
		return NULL;
	library = dlopen(object, RTLD_NOW);
	top = library ? dlsym(library, TOP_SYMBOL) : NULL;
	if (!top)
		error_set(error, "cannot load the monitor: %s", dlerror());
	return top;
}

const struct pin *top_pin(const struct top *top, const char *name)
{
	for (const struct pin *pin = top->pins; pin->name; pin++)
		if (!strcmp(pin->name, name))
			return pin;
	abort();
}
