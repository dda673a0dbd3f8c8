/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the host does around one device's DMA, and which of it may cost throughput. */
#ifndef PCIE_HOST_FACTS_H
#define PCIE_HOST_FACTS_H

#include "base/notes.h"
#include "pcie/inventory.h"

#define HOST_MAX_NODES 64

enum iommu_mode {
	IOMMU_UNKNOWN,
	IOMMU_NONE,
	IOMMU_IDENTITY,
	IOMMU_LAZY,
	IOMMU_STRICT,
	IOMMU_UNMANAGED, /* translated, by tables that a driver or VFIO keeps */
	IOMMU_MODE_COUNT,
};

/* All zeros is all unknown. A set of NUMA nodes has a bit for each. */
struct host_facts {
	enum iommu_mode iommu;
	uint64_t nodes; /* of the machine */
	uint64_t device_nodes; /* one at most */
	uint64_t cpu_nodes, memory_nodes; /* with a tenth or more of the command's */
	enum tristate aspm; /* on any real link of the path */
	enum tristate relaxed_ordering; /* allowed in the device */
	bool strict_root; /* Linux forbids relaxed ordering under its root port */
	enum tristate acs_redirect; /* at a switch's port on the path */
	/* Correctable errors on the path's links, over the run: */
	bool counts_errors; /* a count of zero means that there were none */
	uint64_t link_errors;
	unsigned int error_kinds; /* a bit for each enum link_error */
	struct address errors_at; /* the function that saw the most */
};

/* The most telling first. */
enum suspect_kind {
	SUSPECT_LINK_ERRORS,
	SUSPECT_NUMA_REMOTE,
	SUSPECT_IOMMU,
	SUSPECT_ASPM,
	SUSPECT_RELAXED_ORDERING_OFF,
	SUSPECT_ACS_REDIRECT,
	SUSPECT_COUNT,
};

/* A setting is only a suspect until its experiment moves the rate. */
struct suspect {
	const char *id;
	char evidence[NOTE_BYTES];
	char experiment[NOTE_BYTES]; /* an imperative clause, with no capital or full stop */
};

/* Sets what the registers of @device and its parents show, and leaves the rest. */
void host_facts_from_registers(struct host_facts *facts, const struct function *device);
/* Whether @facts show that @kind may slow @device. If so, it fills in @suspect. */
bool host_facts_suspect(const struct host_facts *facts, struct address device,
			enum suspect_kind kind, struct suspect *suspect);

/* Such as "strict"; NULL if it is unknown. */
const char *iommu_mode_name(enum iommu_mode mode);
/* Such as "0" or "0,1"; "unknown" for the empty set. */
struct formatted format_nodes(uint64_t nodes);

#endif /* PCIE_HOST_FACTS_H */
