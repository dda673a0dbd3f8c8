// SPDX-License-Identifier: GPL-2.0-or-later
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "host/placement.h"
#include "host/sysfs.h"

/* A node with less than this share of a command holds only its helpers and libraries. */
#define LEAST_SHARE 0.1
/* Fields of /proc/PID/stat, from 1. */
#define STAT_STATE 3
#define STAT_USER_TICKS 14
#define STAT_SYSTEM_TICKS 15
#define STAT_CPU 39

struct look {
	struct placement *placement;
	unsigned int threads;
	bool at_memory;
	double memory[HOST_MAX_NODES];
};

/* The nodes that have a folder, or a link to one, in @folder. */
static uint64_t nodes_in(const char *folder)
{
	char pattern[PATH_MAX];
	uint64_t nodes = 0;
	glob_t found = {};

	glob(TEXT_SET(pattern, "%s/node[0-9]*", folder), GLOB_NOSORT, NULL, &found);
	for (size_t i = 0; i < found.gl_pathc; i++) {
		unsigned long node = strtoul(strrchr(found.gl_pathv[i], 'e') + 1, NULL, 10);

		nodes |= node < HOST_MAX_NODES ? 1ULL << node : 0;
	}
	globfree(&found);
	return nodes;
}

/* A thread that has used no whole tick yet counts only while no other has. */
static void look_at_thread(struct placement *placement, const char *thread)
{
	struct attribute stat = sysfs_read(thread, "stat");
	const char *field = strrchr(stat.text, ')');
	char folder[PATH_MAX];
	double ticks = 0.001;
	uint64_t node;

	for (unsigned int i = STAT_STATE; field && i <= STAT_CPU; i++) {
		field = strchr(field + 1, ' ');
		if (field && (i == STAT_USER_TICKS || i == STAT_SYSTEM_TICKS))
			ticks += strtod(field, NULL);
	}
	if (!field)
		return;
	node = nodes_in(TEXT_SET(folder, "%s/devices/system/cpu/cpu%lu", placement->sysfs,
				 strtoul(field, NULL, 10)));
	if (node)
		placement->cpu[__builtin_ctzll(node)] += ticks;
}

/* A line is like "7f00 default anon=9 dirty=9 N0=4 N1=5 kernelpagesize_kB=4". */
static void look_at_memory(struct look *look, pid_t process)
{
	char name[64], *line = NULL;
	FILE *file = fopen(TEXT_SET(name, "/proc/%d/numa_maps", process), "re");
	size_t size = 0;

	if (!file)
		return;
	while (getline(&line, &size, file) > 0) {
		const char *page = strstr(line, "_kB="), *at = strstr(line, " dirty=");
		unsigned int node;
		double pages;

		while (page && at && (at = strstr(at + 1, " N")))
			if (sscanf(at, " N%9u=%lf", &node, &pages) == 2 && node < HOST_MAX_NODES)
				look->memory[node] += pages * strtod(page + strlen("_kB="), NULL);
	}
	free(line);
	fclose(file);
}

static void look_at_process(struct look *look, pid_t process)
{
	glob_t threads = {};
	char pattern[64];

	if (look->at_memory)
		look_at_memory(look, process);
	glob(TEXT_SET(pattern, "/proc/%d/task/*", process), GLOB_NOSORT, NULL, &threads);
	for (size_t i = 0; i < threads.gl_pathc && look->threads++ < PLACEMENT_MAX_THREADS; i++) {
		struct attribute children = sysfs_read(threads.gl_pathv[i], "children");
		char *rest = children.text;
		pid_t child;

		look_at_thread(look->placement, threads.gl_pathv[i]);
		/* One that the buffer cuts short has no space after it. */
		while ((child = (pid_t)strtol(rest, &rest, 10)) && *rest == ' ')
			look_at_process(look, child);
	}
	globfree(&threads);
}

static double total(const double *amount)
{
	double sum = 0;

	for (unsigned int node = 0; node < HOST_MAX_NODES; node++)
		sum += amount[node];
	return sum;
}

void placement_look(struct placement *placement, pid_t command)
{
	unsigned int looks = ++placement->looks;
	/* Reading numa_maps holds up the command's page faults, so do it ever more rarely. */
	struct look look = { placement, .at_memory = !(looks & (looks - 1)) };

	look_at_process(&look, command);
	if (total(look.memory) > total(placement->memory))
		memcpy(placement->memory, look.memory, sizeof(look.memory));
}

static uint64_t main_nodes(const double *amount)
{
	double least = LEAST_SHARE * total(amount);
	uint64_t nodes = 0;

	for (unsigned int node = 0; node < HOST_MAX_NODES; node++)
		if (amount[node] > 0 && amount[node] >= least)
			nodes |= 1ULL << node;
	return nodes;
}

void placement_facts(const struct placement *placement, struct host_facts *facts)
{
	char folder[PATH_MAX];

	facts->nodes = nodes_in(TEXT_SET(folder, "%s/devices/system/node", placement->sysfs));
	facts->cpu_nodes = main_nodes(placement->cpu);
	facts->memory_nodes = main_nodes(placement->memory);
}
