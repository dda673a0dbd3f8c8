/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The PCI functions of a machine or of a report about one, and how they hang together. */
#ifndef PCIE_INVENTORY_H
#define PCIE_INVENTORY_H

#include "pcie/path.h"

#define INVENTORY_MAX_FUNCTIONS 65536

enum origin {
	ORIGIN_LIVE,
	ORIGIN_HEX,
	ORIGIN_TEXT,
	ORIGIN_KERNEL, /* its log line about the available bandwidth */
};

/* Why registers could not be read. */
enum gap {
	GAP_NONE,
	GAP_NEEDS_ROOT,
	GAP_CUT_SHORT,
	GAP_LOOP,
	GAP_OUT_OF_RANGE,
	GAP_ALL_ONES,
	GAP_COUNT,
};

/* Correctable errors that arise on a link. AER's status register latches them, undated. */
enum link_error {
	LINK_ERROR_RECEIVER,
	LINK_ERROR_BAD_TLP,
	LINK_ERROR_BAD_DLLP,
	LINK_ERROR_ROLLOVER,
	LINK_ERROR_TIMEOUT,
	LINK_ERROR_COUNT,
};

/* The tightest link of a whole path, as the kernel logged it. */
struct logged_link {
	struct link link;
	bool has_place;
	struct address place;
};

/* From the SR-IOV capability. */
struct virtual_functions {
	unsigned int count; /* enabled */
	unsigned int offset, stride;
	enum tristate ten_bit_tags;
};

/* As in struct hop, 0 is unknown. */
struct function {
	struct hop hop;
	bool has_address;
	bool is_express; /* false if that is unknown, too */
	bool no_lanes; /* Link Status gives a width of 0 */
	bool under_load; /* its link was read while a benchmark ran */
	bool is_empty; /* a port that shows that nothing is plugged in */
	bool redirects; /* ACS sends its peers' traffic through the root */
	bool masks_link_errors;
	unsigned int link_errors; /* a bit for each that is latched */
	struct logged_link logged;
	bool marked_slow, marked_narrow; /* lspci called the speed or the width downgraded */
	bool conflict; /* its hex and its text differ */
	enum origin origin;
	enum gap gap;
	uint64_t line; /* where a file first speaks of it */
	unsigned int dump_bytes; /* of config space, in a hex dump */
	unsigned int secondary_bus;
	unsigned int target_generation;
	struct virtual_functions virtuals;
	char name[112];

	/* Set by inventory_connect(): */
	unsigned int reading, readings; /* it is the Nth, from 1, of M at its address */
	const struct function *fullest; /* of those readings, if they all agree */
	unsigned int sources; /* functions below it that may move bulk data */
	unsigned int accelerators; /* among those */
	struct function *parent, *child, *physical;
	const struct function *least_mps; /* of all below it, the one that supports the least */
};

/* All zeros is empty. Functions keep the order in which they came. */
struct inventory {
	size_t count;
	struct function *function;
};

int inventory_add(struct inventory *inventory, const struct function *function,
		  struct error *error);
void inventory_release(struct inventory *inventory);

/*
 * Call once, after the last inventory_add(). Finds each function's bridge, and gives
 * virtual functions the values that apply to them. Where a report shows addresses
 * more than once, only the Nth reading of M goes with another Nth of M; but
 * readings that all agree, as when a reply quotes one, count as one.
 */
void inventory_connect(struct inventory *inventory);

/* Whether it is PCI Express, or may be and could not be read. */
bool function_is_of_interest(const struct function *function);
/* Whether it is, or may be, a source of DMA rather than a port or a bridge. */
bool function_is_endpoint(const struct function *function);
/* Whether it is such a source, that may move bulk data over a real link. */
bool function_moves_bulk(const struct function *function);
/* Its address, or else the line where it starts. */
struct formatted function_label(const struct function *function);
/* The root port above it, if that is known. */
const struct function *function_root_port(const struct function *function);
/* As hop_tag_limit(), less the wide tags that its root port is known not to complete. */
unsigned int function_tags_at_least(const struct function *function);
/* Likewise, but unknown unless the 10-bit enable is known too. */
unsigned int function_tag_limit(const struct function *function);
/* The registers of @function and its parents. */
void function_path(const struct function *function, struct path *path);
/* Names the errors in a function's @link_errors, as lspci and sysfs do. */
struct formatted format_link_errors(unsigned int link_errors);

#endif /* PCIE_INVENTORY_H */
