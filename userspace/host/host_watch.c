// SPDX-License-Identifier: GPL-2.0-or-later
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "base/alloc.h"
#include "host/host_watch.h"
#include "host/pci_scan.h"
#include "host/placement.h"
#include "os/clock.h"

#define LOOK_INTERVAL_NS (200 * NS_PER_MS)

/* A function on the path. */
struct watched {
	char folder[PATH_MAX];
	struct address address;
	uint64_t errors[LINK_ERROR_COUNT]; /* at the start */
	unsigned int latched; /* likewise */
	struct link fastest, slower; /* the second is the last that was seen after the first */
	unsigned int looks_fastest, looks_slower;
};

struct host_watch {
	const char *sysfs;
	char folder[PATH_MAX]; /* of the device, which may be a virtual function */
	struct placement placement;
	uint64_t next_command_ns;
	unsigned int count;
	struct watched hop[PERF_EVIDENCE_MAX_HOPS]; /* the physical function, then upward */
};

/* Lines are like "BadTLP 2". Returns false if Linux keeps no counts for it. */
static bool read_errors(const struct watched *hop, uint64_t *errors)
{
	struct attribute counts = sysfs_read(hop->folder, "aer_dev_correctable");

	for (enum link_error error = 0; error < LINK_ERROR_COUNT; error++) {
		struct formatted name = format_link_errors(BIT(error));
		const char *line = strstr(counts.text, name.text);

		errors[error] = line ? strtoull(line + strlen(name.text), NULL, 10) : 0;
	}
	return *counts.text;
}

/* A function's folder lies within that of its bridge. */
static void find_path(struct host_watch *watch)
{
	char name[PATH_MAX], folder[PATH_MAX];
	struct error ignored;

	if (!realpath(TEXT_SET(name, "%s/physfn", watch->folder), folder) &&
	    !realpath(watch->folder, folder))
		return;
	while (watch->count < ARRAY_SIZE(watch->hop)) {
		struct watched *hop = &watch->hop[watch->count];
		char *slash = strrchr(folder, '/');

		if (!slash || address_parse(slash + 1, &hop->address, &ignored))
			return;
		TEXT_SET(hop->folder, "%s", folder);
		watch->count++;
		*slash = '\0';
	}
}

static void read_registers(const struct host_watch *watch, struct inventory *path)
{
	struct address addresses[PERF_EVIDENCE_MAX_HOPS];

	for (unsigned int i = 0; i < watch->count; i++)
		addresses[i] = watch->hop[i].address;
	pci_scan_some(watch->sysfs, addresses, watch->count, path);
}

struct host_watch *host_watch_start(const char *sysfs, struct address device)
{
	struct host_watch *watch = xcalloc(1, sizeof(*watch));
	struct inventory path = {};

	watch->sysfs = sysfs;
	watch->placement.sysfs = sysfs;
	TEXT_SET(watch->folder, "%s/bus/pci/devices/%s", sysfs, address_format(device).text);
	find_path(watch);
	read_registers(watch, &path);
	for (size_t i = 0; i < path.count; i++) {
		read_errors(&watch->hop[i], watch->hop[i].errors);
		watch->hop[i].latched = path.function[i].link_errors;
	}
	inventory_release(&path);
	return watch;
}

static bool is_due(uint64_t *next_ns)
{
	uint64_t now = clock_now_ns();

	if (now < *next_ns)
		return false;
	*next_ns = now + LOOK_INTERVAL_NS;
	return true;
}

void host_watch_command(struct host_watch *watch, pid_t command)
{
	if (command > 0 && is_due(&watch->next_command_ns))
		placement_look(&watch->placement, command);
}

void host_watch_links(struct host_watch *watch)
{
	for (struct watched *hop = watch->hop; hop < watch->hop + watch->count; hop++) {
		struct link now = sysfs_read_link(hop->folder, "current");

		if (!now.generation)
			continue;
		if (!hop->looks_fastest || link_raw_rate(now) > link_raw_rate(hop->fastest)) {
			hop->fastest = now;
			hop->looks_fastest = 1;
			hop->looks_slower = 0;
		} else if (link_equal(now, hop->fastest)) {
			hop->looks_fastest++;
		} else {
			hop->slower = now;
			hop->looks_slower++;
		}
	}
}

struct link host_watch_link(const struct host_watch *watch, struct address address, double rate)
{
	for (const struct watched *hop = watch->hop; hop < watch->hop + watch->count; hop++) {
		if (!address_equal(hop->address, address))
			continue;
		if (hop->looks_slower > hop->looks_fastest && link_capacity(hop->slower) >= rate)
			return hop->slower;
		return hop->fastest;
	}
	return (struct link){};
}

static enum iommu_mode read_iommu(const char *folder)
{
	static const char *const types[IOMMU_MODE_COUNT] = {
		[IOMMU_IDENTITY] = "identity",
		[IOMMU_LAZY] = "DMA-FQ",
		[IOMMU_STRICT] = "DMA",
		[IOMMU_UNMANAGED] = "unmanaged",
	};
	struct attribute type = sysfs_read(folder, "iommu_group/type");
	char name[PATH_MAX];

	if (access(TEXT_SET(name, "%s/iommu_group", folder), F_OK))
		return IOMMU_NONE;
	for (enum iommu_mode mode = IOMMU_IDENTITY; mode < IOMMU_MODE_COUNT; mode++)
		if (!strcmp(type.text, types[mode]))
			return mode;
	return IOMMU_UNKNOWN;
}

static uint64_t read_node(const char *folder)
{
	struct attribute text = sysfs_read(folder, "numa_node");
	unsigned long node = strtoul(text.text, NULL, 10);

	return *text.text && node < HOST_MAX_NODES ? 1ULL << node : 0;
}

/* Anyone may read these files, but they exist only where Linux controls ASPM. */
static enum tristate read_aspm(const struct host_watch *watch)
{
	static const char *const files[] = { "link/l0s_aspm", "link/l1_aspm" };
	enum tristate aspm = STATE_UNKNOWN;

	for (unsigned int i = 0; i < watch->count; i++) {
		for (size_t j = 0; j < ARRAY_SIZE(files); j++) {
			struct attribute state = sysfs_read(watch->hop[i].folder, files[j]);

			if (*state.text == '1')
				return STATE_ON;
			if (*state.text == '0' && !i)
				aspm = STATE_OFF;
		}
	}
	return aspm;
}

/*
 * An error that is masked, or that the firmware handles, is not counted, but it latches. Linux
 * clears those that it counts.
 */
static uint64_t add_errors(const struct watched *hop, const struct function *function,
			   struct host_facts *facts)
{
	unsigned int latched = function->link_errors & ~hop->latched;
	uint64_t errors[LINK_ERROR_COUNT], sum = 0;

	if (!read_errors(hop, errors) || function->gap || function->masks_link_errors ||
	    function->link_errors)
		facts->counts_errors = false;
	for (enum link_error error = 0; error < LINK_ERROR_COUNT; error++) {
		uint64_t rise = latched >> error & 1;

		if (errors[error] > hop->errors[error])
			rise = errors[error] - hop->errors[error];
		facts->error_kinds |= rise ? BIT(error) : 0;
		sum += rise;
	}
	facts->link_errors += sum;
	return sum;
}

void host_watch_facts(struct host_watch *watch, struct host_facts *facts)
{
	struct inventory path = {};
	uint64_t most = 0;

	*facts = (struct host_facts){};
	placement_facts(&watch->placement, facts);
	read_registers(watch, &path);
	if (!path.count)
		return;
	facts->iommu = read_iommu(watch->folder);
	facts->device_nodes = read_node(watch->folder);
	facts->aspm = read_aspm(watch);
	host_facts_from_registers(facts, path.function);
	facts->counts_errors = true;
	for (size_t i = 0; i < path.count; i++) {
		uint64_t rise = add_errors(&watch->hop[i], &path.function[i], facts);

		if (rise > most) {
			most = rise;
			facts->errors_at = watch->hop[i].address;
		}
	}
	inventory_release(&path);
}

void host_watch_free(struct host_watch *watch)
{
	free(watch);
}
