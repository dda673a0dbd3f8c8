// SPDX-License-Identifier: GPL-2.0-or-later
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "host/sysfs.h"

struct attribute sysfs_read(const char *folder, const char *name)
{
	struct attribute attribute = {};
	char path[PATH_MAX];
	FILE *file = fopen(TEXT_SET(path, "%s/%s", folder, name), "re");
	size_t length;

	if (!file)
		return attribute;
	length = fread(attribute.text, 1, sizeof(attribute.text) - 1, file);
	if (length && attribute.text[length - 1] == '\n')
		attribute.text[length - 1] = '\0';
	fclose(file);
	return attribute;
}

struct link sysfs_read_link(const char *folder, const char *which)
{
	char name[32];
	double gts = strtod(sysfs_read(folder, TEXT_SET(name, "%s_link_speed", which)).text, NULL);
	unsigned long lanes =
		strtoul(sysfs_read(folder, TEXT_SET(name, "%s_link_width", which)).text, NULL, 10);

	if (lanes > 32 || !link_width_is_valid(lanes))
		return (struct link){};
	return (struct link){ .generation = link_generation_at(gts), .width = lanes };
}
