/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a function is, where that decides whether its registers mean anything for throughput. */
#ifndef PCIE_IDENTITY_H
#define PCIE_IDENTITY_H

#include "base/util.h"

#define VENDOR_ATI 0x1002
#define VENDOR_INTEL 0x8086

enum function_role {
	ROLE_OTHER, /* or unknown */
	ROLE_BRIDGE,
	ROLE_MINOR, /* audio and the like, which move no bulk data */
	ROLE_NETWORK,
	ROLE_ACCELERATOR, /* or a GPU */
};

enum trait {
	TRAIT_TUNNEL = BIT(0), /* a port of Thunderbolt or USB4 */
	TRAIT_PARAVIRTUAL = BIT(1),
	TRAIT_OWN_SWITCH = BIT(2), /* a GPU that sits below a switch in its own chip */
	TRAIT_GIGABIT = BIT(3), /* its port carries 1 Gb/s at most */
	TRAIT_STRICT_ORDER = BIT(4), /* a root port under which Linux forbids relaxed ordering */
	TRAIT_FAST_TUNNEL = BIT(5), /* of 80 Gb/s */
};

/* Each member is 0 if it is unknown. */
struct identity {
	uint16_t vendor, device;
	uint16_t class_code; /* with the subclass */
	enum function_role role;
	unsigned int traits;
};

/* Works out the rest from the ids and class that are known, and from lspci's @name, or "". */
void identity_complete(struct identity *identity, const char *name);

#endif /* PCIE_IDENTITY_H */
