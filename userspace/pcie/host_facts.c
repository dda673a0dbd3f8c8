// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>
#include <string.h>

#include "pcie/host_facts.h"

const char *iommu_mode_name(enum iommu_mode mode)
{
	static const char *const names[IOMMU_MODE_COUNT] = {
		[IOMMU_NONE] = "none",	   [IOMMU_IDENTITY] = "identity",   [IOMMU_LAZY] = "lazy",
		[IOMMU_STRICT] = "strict", [IOMMU_UNMANAGED] = "unmanaged",
	};

	return names[mode];
}

struct formatted format_nodes(uint64_t nodes)
{
	struct formatted out = {};

	for (unsigned int node = 0; node < HOST_MAX_NODES; node++)
		if (nodes >> node & 1)
			TEXT_JOIN(out.text, ",", "%u", node);
	return nodes ? out : (struct formatted){ "unknown" };
}

static enum tristate aspm_of(const struct function *device)
{
	enum tristate aspm = STATE_UNKNOWN;
	struct path_links links;
	struct path path;

	function_path(device, &path);
	path_find_links(&path, NULL, &links);
	for (unsigned int i = 0; i < links.count && aspm != STATE_ON; i++)
		if (links.link[i].kind == LINK_REAL && path_link_aspm(&links.link[i]))
			aspm = path_link_aspm(&links.link[i]);
	return aspm;
}

static enum tristate redirect_of(const struct function *device)
{
	for (const struct function *port = device->parent; port; port = port->parent)
		if (port->hop.type == HOP_DOWNSTREAM_PORT && port->redirects)
			return STATE_ON;
	if (function_root_port(device) && device->origin == ORIGIN_LIVE)
		return STATE_OFF;
	return STATE_UNKNOWN;
}

void host_facts_from_registers(struct host_facts *facts, const struct function *device)
{
	const struct function *root = function_root_port(device);

	facts->aspm = aspm_of(device) ?: facts->aspm;
	facts->relaxed_ordering = device->hop.relaxed_ordering;
	facts->strict_root = root && root->hop.identity.traits & TRAIT_STRICT_ORDER;
	facts->acs_redirect = redirect_of(device);
}

static bool suspect_link_errors(const struct host_facts *facts, struct suspect *suspect)
{
	struct address_text place = address_format(facts->errors_at);

	TEXT_SET(suspect->evidence,
		 "Correctable link errors rose by at least %" PRIu64
		 " during the run, most at %s (%s).",
		 facts->link_errors, place.text, format_link_errors(facts->error_kinds).text);
	TEXT_SET(suspect->experiment,
		 "reseat the card, remove any riser, or run the link at %s one generation slower",
		 place.text);
	return facts->link_errors;
}

static bool suspect_numa(const struct host_facts *facts, struct suspect *suspect)
{
	struct formatted own = format_nodes(facts->device_nodes);

	TEXT_SET(
		suspect->evidence,
		"The device is on NUMA node %s; the command ran on node %s, with its memory on node %s.",
		own.text, format_nodes(facts->cpu_nodes).text,
		format_nodes(facts->memory_nodes).text);
	TEXT_SET(suspect->experiment, "run it under `numactl -N %s -m %s`", own.text, own.text);
	return facts->device_nodes &&
	       (facts->cpu_nodes | facts->memory_nodes) & ~facts->device_nodes;
}

static bool suspect_iommu(const struct host_facts *facts, struct suspect *suspect)
{
	TEXT_SET(
		suspect->evidence,
		"The IOMMU translates the device's addresses, in %s mode. That slows small transfers most.",
		iommu_mode_name(facts->iommu) ?: "an unknown");
	if (facts->iommu == IOMMU_STRICT)
		TEXT_SET(
			suspect->experiment,
			"boot with iommu.strict=0, then with iommu.passthrough=1, which gives up protection");
	else
		TEXT_SET(
			suspect->experiment,
			"use huge pages or a small buffer, then boot with iommu.passthrough=1, which gives up protection");
	return facts->iommu >= IOMMU_LAZY;
}

bool host_facts_suspect(const struct host_facts *facts, struct address device,
			enum suspect_kind kind, struct suspect *suspect)
{
	static const char *const ids[SUSPECT_COUNT] = {
		[SUSPECT_LINK_ERRORS] = "link_errors",
		[SUSPECT_NUMA_REMOTE] = "numa_remote",
		[SUSPECT_IOMMU] = "iommu",
		[SUSPECT_ASPM] = "aspm",
		[SUSPECT_RELAXED_ORDERING_OFF] = "relaxed_ordering_off",
		[SUSPECT_ACS_REDIRECT] = "acs_redirect",
	};

	suspect->id = ids[kind];
	switch (kind) {
	case SUSPECT_LINK_ERRORS:
		return suspect_link_errors(facts, suspect);
	case SUSPECT_NUMA_REMOTE:
		return suspect_numa(facts, suspect);
	case SUSPECT_IOMMU:
		return suspect_iommu(facts, suspect);
	case SUSPECT_ASPM:
		TEXT_SET(
			suspect->evidence,
			"ASPM is enabled on the path. Waking a link slows traffic that comes in bursts.");
		TEXT_SET(
			suspect->experiment,
			"write 0 to the files /sys/bus/pci/devices/%s/link/l*_aspm, or turn ASPM off in the firmware's setup",
			address_format(device).text);
		return facts->aspm == STATE_ON;
	case SUSPECT_RELAXED_ORDERING_OFF:
		TEXT_SET(
			suspect->evidence,
			"Device Control forbids relaxed ordering, without which some hosts take writes slowly.");
		TEXT_SET(suspect->experiment,
			 "allow relaxed ordering in the firmware's setup or the driver's options");
		return facts->relaxed_ordering == STATE_OFF && !facts->strict_root;
	default:
		TEXT_SET(
			suspect->evidence,
			"ACS on the switch sends traffic between its devices through the root. DMA to memory is not affected.");
		TEXT_SET(
			suspect->experiment,
			"boot with pci=disable_acs_redir= for the switch's ports, which gives up isolation");
		return facts->acs_redirect == STATE_ON;
	}
}
