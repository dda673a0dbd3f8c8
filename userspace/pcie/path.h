/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A device and the functions between it and the root, as config space describes
 * them. A size or count of 0 is unknown; nothing here stands in for it.
 */
#ifndef PCIE_PATH_H
#define PCIE_PATH_H

#include "pcie/address.h"
#include "pcie/identity.h"
#include "pcie/link.h"
#include "perf_evidence.h"

enum hop_type {
	HOP_UNKNOWN,
	HOP_CONVENTIONAL, /* no PCI Express capability */
	HOP_ENDPOINT,
	HOP_LEGACY_ENDPOINT,
	HOP_ROOT_PORT,
	HOP_UPSTREAM_PORT,
	HOP_DOWNSTREAM_PORT,
	HOP_TO_PCI_BRIDGE,
	HOP_FROM_PCI_BRIDGE,
	HOP_INTEGRATED,
	HOP_EVENT_COLLECTOR,
};

struct hop {
	struct address address;
	uint16_t vendor;
	uint16_t device;
	struct identity identity;
	enum hop_type type;
	bool is_virtual;
	bool has_bus; /* below it; this tells a bridge where the type is unknown */
	struct link link; /* negotiated */
	struct link max_link; /* the capability */
	unsigned int mps_bytes;
	unsigned int max_mps_bytes;
	unsigned int mrrs_bytes;
	unsigned int rcb_bytes; /* the read completion boundary, as Link Control gives it */
	enum tristate aspm; /* L0s or L1 is enabled */
	enum tristate extended_tags; /* enabled */
	enum tristate can_extend_tags;
	enum tristate ten_bit_tags; /* enabled, as a requester */
	enum tristate can_request_ten_bit;
	enum tristate can_complete_ten_bit;
	enum tristate fourteen_bit_tags; /* enabled, as a requester */
	enum tristate can_complete_fourteen_bit;
	enum tristate can_use_flits;
	enum tristate relaxed_ordering; /* allowed; the driver chooses whether to use it */
};

/* hop[0] is the device. A virtual function holds what its physical function negotiated. */
struct path {
	unsigned int count;
	struct hop hop[PERF_EVIDENCE_MAX_HOPS];
};

/* Only a real link's speed and width say what it carries. */
enum link_kind {
	LINK_REAL,
	LINK_TUNNEL, /* through Thunderbolt or USB4 */
	LINK_INNER, /* from a GPU to the switch in its own chip */
	LINK_EMULATED,
};

/* A link and its two ends. One of them may be NULL. */
struct path_link {
	const struct hop *lower, *upper;
	struct link now;
	struct link best; /* that both ends could do; unknown unless both are known */
	enum link_kind kind;
};

/* From the device upward. */
struct path_links {
	unsigned int count;
	struct path_link link[PERF_EVIDENCE_MAX_HOPS];
};

/* Decodes the registers of one function. A virtual function's own say little. */
void hop_decode(const struct perf_evidence_hop *raw, struct hop *hop);
/*
 * Gives virtual function @hop the values that only @physical holds. @ten_bit_tags is the
 * enable in its SR-IOV capability; the one in its Device Control 2 is for itself alone.
 */
void hop_inherit(struct hop *hop, const struct hop *physical, enum tristate ten_bit_tags);
/* As JSON spells it, such as "root_port", or NULL if it is unknown. */
const char *hop_type_name(enum hop_type type);
/* False only if its type says that it has none. */
bool hop_has_link(const struct hop *hop);
/* Whether its link leads away from the root. */
bool hop_faces_down(const struct hop *hop);
/* The tag space enabled: 32, 256, 768 or 15,360. */
unsigned int hop_tag_limit(const struct hop *hop);
/* Whether the hop's link runs below what the hop itself could do. */
bool hop_trained_down(const struct hop *hop);

void path_decode(const struct perf_evidence_path *raw, struct path *path);
/* Pairs the hops into links. @below is the far end if the device is a port, or NULL. */
void path_find_links(const struct path *path, const struct hop *below, struct path_links *links);
/* The end by which a link goes: the lower, if it is known. */
const struct hop *path_link_end(const struct path_link *link);
/* Whether it may sleep. Its lower end decides that, if it is known. */
enum tristate path_link_aspm(const struct path_link *link);
/* The lower end of the known, real link with the least capacity, or NULL. */
const struct hop *path_tightest(const struct path *path);
/* The port above @hop if its capability alone keeps their link below @hop's, or NULL. */
const struct hop *path_link_holder(const struct path *path, const struct hop *hop);
/* The hop whose capability keeps the device's MPS below the device's own, or NULL. */
const struct hop *path_mps_holder(const struct path *path);
/* Whether power saving is enabled on any of its links. */
bool path_may_sleep(const struct path *path);
/* Names what differs between two readings of a path in a way that bears on throughput, or NULL. */
const char *path_difference(const struct path *a, const struct path *b);

#endif /* PCIE_PATH_H */
