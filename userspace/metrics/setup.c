// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "metrics/setup.h"

const char *setup_item_name(enum setup_item item)
{
	static const char *const names[SETUP_COUNT] = {
		[SETUP_DEVICE] = "device",     [SETUP_SIMULATED] = "simulated",
		[SETUP_LINK] = "link",	       [SETUP_TIGHTEST_LINK] = "tightest_link",
		[SETUP_MPS] = "mps",	       [SETUP_MRRS] = "mrrs",
		[SETUP_TAG_POOL] = "tag_pool", [SETUP_TAG_LIMIT] = "tag_limit",
		[SETUP_KERNEL] = "kernel",     [SETUP_BUILD_ID] = "build_id",
		[SETUP_WORKLOAD] = "workload", [SETUP_LOAD] = "load",
		[SETUP_CGROUPS] = "cgroups",   [SETUP_BENCHMARK] = "benchmark",
	};

	return names[item];
}

void setup_note(struct setup *setup, enum setup_item item, const char *format, ...)
{
	struct setup_value *value = &setup->item[item];
	char text[SETUP_VALUE_BYTES];
	va_list args;

	va_start(args, format);
	vsnprintf(text, sizeof(text), format, args);
	va_end(args);
	if (!*value->first)
		TEXT_SET(value->first, "%s", text);
	else if (!*value->other && strcmp(value->first, text))
		TEXT_SET(value->other, "%s", text);
}

bool setup_value_equal(const struct setup_value *a, const struct setup_value *b)
{
	return (!strcmp(a->first, b->first) && !strcmp(a->other, b->other)) ||
	       (!strcmp(a->first, b->other) && !strcmp(a->other, b->first));
}
