/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Looks at the host around one device while a command loads it. It only reads, needs no
 * privilege, and cannot fail: what it may not read stays unknown.
 */
#ifndef HOST_HOST_WATCH_H
#define HOST_HOST_WATCH_H

#include <sys/types.h>

#include "host/sysfs.h"
#include "pcie/host_facts.h"

struct host_watch;

/* @sysfs is HOST_SYSFS, but in tests. */
struct host_watch *host_watch_start(const char *sysfs, struct address device);
/* Notes where @command and its descendants run. Call it now and then, as often as you like. */
void host_watch_command(struct host_watch *watch, pid_t command);
/* Likewise notes the state of the links. That reads config space, and so wakes them. */
void host_watch_links(struct host_watch *watch);
/* What has been seen since the start. */
void host_watch_facts(struct host_watch *watch, struct host_facts *facts);
/*
 * The link of the function at @address under a load of @rate: the fastest seen, unless it then
 * spent most of the run at a slower one that carries @rate. Unknown if it was never seen.
 */
struct link host_watch_link(const struct host_watch *watch, struct address address, double rate);
void host_watch_free(struct host_watch *watch);

#endif /* HOST_HOST_WATCH_H */
