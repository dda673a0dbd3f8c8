/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds the PCI functions that the driver has attached to. Any user may. */
#ifndef CAPTURE_DISCOVERY_H
#define CAPTURE_DISCOVERY_H

#include "pcie/address.h"

#define DISCOVERY_MAX_DEVICES 256

struct instrument {
	struct address address;
	unsigned int index; /* the N of /dev/perf_evidenceN */
};

struct instruments {
	unsigned int count;
	struct instrument item[DISCOVERY_MAX_DEVICES]; /* by address */
};

/* Finding none is no error. */
int discovery_list(struct instruments *found, struct error *error);
/* Whether @name means perf_evidenceN or its node, rather than an address. */
bool discovery_is_node_name(const char *name);
/*
 * The one that @name gives by address, as perf_evidenceN or as its node; or with
 * no @name, all. Finding none is an error that says why, and what to try.
 */
int discovery_select(const char *name, struct instruments *found, struct error *error);

/* The number in one of the driver's sysfs files, or NAN if it is unknown or unreadable. */
double discovery_read_number(const struct instrument *instrument, const char *attribute);

#endif /* CAPTURE_DISCOVERY_H */
