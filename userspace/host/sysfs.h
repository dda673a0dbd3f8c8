/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The small files of /sys and /proc. */
#ifndef HOST_SYSFS_H
#define HOST_SYSFS_H

#include "pcie/link.h"

#define HOST_SYSFS "/sys"

struct attribute {
	char text[1024];
};

/* The start of the file @name in @folder, less a closing newline; "" if it cannot be read. */
struct attribute sysfs_read(const char *folder, const char *name);
/* A PCI function's link, where @which is "current" or "max". */
struct link sysfs_read_link(const char *folder, const char *which);

#endif /* HOST_SYSFS_H */
