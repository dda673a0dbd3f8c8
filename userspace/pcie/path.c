// SPDX-License-Identifier: GPL-2.0-or-later
#include <linux/pci_regs.h>
#include <math.h>
#include <sys/param.h>

#include "pcie/path.h"

/* Bits that older kernel headers lack. */
#define FLAGS_FLIT_MODE 0x8000
#define DEVCAP2_TEN_BIT_COMPLETER 0x00010000
#define DEVCAP2_TEN_BIT_REQUESTER 0x00020000
#define DEVCTL2_TEN_BIT_ENABLE 0x1000
#define LNKSTA2_FLIT_MODE 0x0400

static unsigned int field(const struct perf_evidence_hop *raw, unsigned int offset, uint32_t mask)
{
	return (raw->cap[offset / 4] >> (offset % 4 * 8) & mask) / (mask & -mask);
}

static enum tristate flag(const struct perf_evidence_hop *raw, unsigned int offset, uint32_t mask)
{
	return field(raw, offset, mask) ? STATE_ON : STATE_OFF;
}

static unsigned int size_field(const struct perf_evidence_hop *raw, unsigned int offset,
			       uint32_t mask)
{
	unsigned int code = field(raw, offset, mask);

	return code <= 5 ? 128U << code : 0;
}

/* Link Status and Link Capabilities hold speed and width in the same bits. */
static struct link link_field(const struct perf_evidence_hop *raw, unsigned int offset)
{
	unsigned int generation = field(raw, offset, PCI_EXP_LNKSTA_CLS);
	unsigned int width = field(raw, offset, PCI_EXP_LNKSTA_NLW);

	return (struct link){
		.generation = generation <= LINK_MAX_GENERATION ? generation : 0,
		.width = link_width_is_valid(width) ? width : 0,
	};
}

static enum hop_type type_field(const struct perf_evidence_hop *raw)
{
	static const enum hop_type types[16] = {
		[PCI_EXP_TYPE_ENDPOINT] = HOP_ENDPOINT,
		[PCI_EXP_TYPE_LEG_END] = HOP_LEGACY_ENDPOINT,
		[PCI_EXP_TYPE_ROOT_PORT] = HOP_ROOT_PORT,
		[PCI_EXP_TYPE_UPSTREAM] = HOP_UPSTREAM_PORT,
		[PCI_EXP_TYPE_DOWNSTREAM] = HOP_DOWNSTREAM_PORT,
		[PCI_EXP_TYPE_PCI_BRIDGE] = HOP_TO_PCI_BRIDGE,
		[PCI_EXP_TYPE_PCIE_BRIDGE] = HOP_FROM_PCI_BRIDGE,
		[PCI_EXP_TYPE_RC_END] = HOP_INTEGRATED,
		[PCI_EXP_TYPE_RC_EC] = HOP_EVENT_COLLECTOR,
	};

	if (!(raw->flags & PERF_EVIDENCE_HOP_EXPRESS))
		return HOP_CONVENTIONAL;
	return types[field(raw, PCI_EXP_FLAGS, PCI_EXP_FLAGS_TYPE)];
}

void hop_decode(const struct perf_evidence_hop *raw, struct hop *hop)
{
	*hop = (struct hop){
		.address = { raw->domain, raw->bus, raw->devfn },
		.vendor = raw->vendor,
		.device = raw->device,
		.type = type_field(raw),
		.is_virtual = raw->flags & PERF_EVIDENCE_HOP_VIRTUAL,
	};
	if (hop->type == HOP_CONVENTIONAL || hop->type == HOP_UNKNOWN)
		return;
	hop->max_mps_bytes = size_field(raw, PCI_EXP_DEVCAP, PCI_EXP_DEVCAP_PAYLOAD);
	hop->can_extend_tags = flag(raw, PCI_EXP_DEVCAP, PCI_EXP_DEVCAP_EXT_TAG);
	hop->can_request_ten_bit = flag(raw, PCI_EXP_DEVCAP2, DEVCAP2_TEN_BIT_REQUESTER);
	hop->can_complete_ten_bit = flag(raw, PCI_EXP_DEVCAP2, DEVCAP2_TEN_BIT_COMPLETER);
	hop->can_use_flits = flag(raw, PCI_EXP_FLAGS, FLAGS_FLIT_MODE);
	if (hop->is_virtual)
		return;
	hop->mps_bytes = size_field(raw, PCI_EXP_DEVCTL, PCI_EXP_DEVCTL_PAYLOAD);
	hop->mrrs_bytes = size_field(raw, PCI_EXP_DEVCTL, PCI_EXP_DEVCTL_READRQ);
	hop->extended_tags = flag(raw, PCI_EXP_DEVCTL, PCI_EXP_DEVCTL_EXT_TAG);
	hop->relaxed_ordering = flag(raw, PCI_EXP_DEVCTL, PCI_EXP_DEVCTL_RELAX_EN);
	hop->ten_bit_tags = flag(raw, PCI_EXP_DEVCTL2, DEVCTL2_TEN_BIT_ENABLE);
	if (!hop_has_link(hop))
		return;
	hop->max_link = link_field(raw, PCI_EXP_LNKCAP);
	hop->link = link_field(raw, PCI_EXP_LNKSTA);
	hop->link.flit = flag(raw, PCI_EXP_LNKSTA2, LNKSTA2_FLIT_MODE);
	hop->aspm = flag(raw, PCI_EXP_LNKCTL, PCI_EXP_LNKCTL_ASPMC);
	hop->rcb_bytes = field(raw, PCI_EXP_LNKCTL, PCI_EXP_LNKCTL_RCB) ? 128 : 64;
}

void hop_inherit(struct hop *hop, const struct hop *physical, enum tristate ten_bit_tags)
{
	hop->ten_bit_tags = ten_bit_tags;
	hop->relaxed_ordering = physical->relaxed_ordering;
	hop->link = physical->link;
	hop->max_link = physical->max_link;
	hop->mps_bytes = physical->mps_bytes;
	hop->mrrs_bytes = physical->mrrs_bytes;
	hop->rcb_bytes = physical->rcb_bytes;
	hop->aspm = physical->aspm;
	hop->extended_tags = physical->extended_tags;
}

const char *hop_type_name(enum hop_type type)
{
	static const char *const names[] = {
		[HOP_CONVENTIONAL] = "conventional",
		[HOP_ENDPOINT] = "endpoint",
		[HOP_LEGACY_ENDPOINT] = "legacy_endpoint",
		[HOP_ROOT_PORT] = "root_port",
		[HOP_UPSTREAM_PORT] = "upstream_port",
		[HOP_DOWNSTREAM_PORT] = "downstream_port",
		[HOP_TO_PCI_BRIDGE] = "to_pci_bridge",
		[HOP_FROM_PCI_BRIDGE] = "from_pci_bridge",
		[HOP_INTEGRATED] = "integrated_endpoint",
		[HOP_EVENT_COLLECTOR] = "event_collector",
	};

	return names[type];
}

bool hop_has_link(const struct hop *hop)
{
	return hop->type != HOP_CONVENTIONAL && hop->type != HOP_INTEGRATED &&
	       hop->type != HOP_EVENT_COLLECTOR;
}

bool hop_faces_down(const struct hop *hop)
{
	return hop->type == HOP_ROOT_PORT || hop->type == HOP_DOWNSTREAM_PORT ||
	       hop->type == HOP_FROM_PCI_BRIDGE;
}

unsigned int hop_tag_limit(const struct hop *hop)
{
	if (hop->fourteen_bit_tags == STATE_ON)
		return 15360;
	if (hop->ten_bit_tags == STATE_ON)
		return 768;
	if (hop->extended_tags == STATE_UNKNOWN)
		return 0;
	return hop->extended_tags == STATE_ON ? 256 : 32;
}

bool hop_trained_down(const struct hop *hop)
{
	return (hop->link.generation && hop->link.generation < hop->max_link.generation) ||
	       (hop->link.width && hop->link.width < hop->max_link.width);
}

void path_decode(const struct perf_evidence_path *raw, struct path *path)
{
	*path = (struct path){};
	for (unsigned int i = 0; i < raw->count && i < PERF_EVIDENCE_MAX_HOPS; i++) {
		bool ten_bit = raw->hop[i].flags & PERF_EVIDENCE_HOP_VF_10_BIT_TAGS;
		struct hop hop;

		hop_decode(&raw->hop[i], &hop);
		hop.identity = (struct identity){ hop.vendor, .device = hop.device };
		identity_complete(&hop.identity, "");
		if (path->count && raw->hop[i].flags & PERF_EVIDENCE_HOP_PHYSICAL)
			hop_inherit(&path->hop[path->count - 1], &hop,
				    ten_bit ? STATE_ON : STATE_OFF);
		else
			path->hop[path->count++] = hop;
	}
}

static bool has_trait(const struct hop *hop, enum trait trait)
{
	return hop && hop->identity.traits & trait;
}

/* A controller's link to the host is real, and so is the slot of an enclosure. */
static bool is_tunnel(const struct hop *lower, const struct hop *upper, struct link now)
{
	bool ends_tunnel = has_trait(lower, TRAIT_TUNNEL) && lower->type == HOP_UPSTREAM_PORT;

	if (!has_trait(upper, TRAIT_TUNNEL))
		return ends_tunnel && now.generation == 1 &&
		       (!upper || upper->max_link.generation <= 1);
	return ends_tunnel || upper->type == HOP_ROOT_PORT || upper->max_link.generation == 1;
}

/* AMD's show gen4 x16 or more, whatever the card has. Intel's show gen1 x1. */
static bool is_inner(const struct hop *lower, const struct hop *upper)
{
	if (upper && upper->type == HOP_ROOT_PORT)
		return false;
	if (!lower)
		return upper->identity.vendor == VENDOR_ATI && upper->type == HOP_DOWNSTREAM_PORT;
	if (lower->type == HOP_UPSTREAM_PORT || lower->identity.role == ROLE_BRIDGE)
		return false;
	if (lower->identity.vendor == VENDOR_ATI)
		return upper ? upper->identity.vendor == VENDOR_ATI :
			       has_trait(lower, TRAIT_OWN_SWITCH);
	return lower->identity.vendor == VENDOR_INTEL && lower->identity.role == ROLE_ACCELERATOR &&
	       lower->max_link.generation == 1 && lower->max_link.width == 1;
}

static enum link_kind kind_of(const struct path_link *link)
{
	if (has_trait(link->lower, TRAIT_PARAVIRTUAL))
		return LINK_EMULATED;
	if (is_tunnel(link->lower, link->upper, link->now))
		return LINK_TUNNEL;
	return is_inner(link->lower, link->upper) ? LINK_INNER : LINK_REAL;
}

static void add_link(struct path_links *links, const struct hop *lower, const struct hop *upper,
		     const struct hop *near)
{
	struct path_link *link = &links->link[links->count++];
	const struct hop *far = near == upper ? lower : upper;

	*link = (struct path_link){ lower, upper, .now = near->link };
	if (!link->now.generation && !link->now.width && far)
		link->now = far->link;
	link->kind = kind_of(link);
	if (lower && upper)
		link->best =
			(struct link){ MIN(lower->max_link.generation, upper->max_link.generation),
				       MIN(lower->max_link.width, upper->max_link.width),
				       link->now.flit };
}

/* Links and the buses inside switches take turns along a path. */
void path_find_links(const struct path *path, const struct hop *below, struct path_links *links)
{
	const struct hop *end = path->hop + path->count;

	links->count = 0;
	for (const struct hop *hop = path->hop; hop < end; hop++) {
		bool faces_up = hop->type || !hop->has_bus;

		if (hop_faces_down(hop)) {
			if (hop == path->hop)
				add_link(links, below, hop, hop);
		} else if (hop_has_link(hop) && (faces_up || hop == path->hop)) {
			bool paired = faces_up && hop + 1 < end &&
				      (hop_faces_down(hop + 1) || !hop[1].type);

			add_link(links, hop, paired ? hop + 1 : NULL, hop);
			hop += paired;
		}
	}
}

const struct hop *path_link_end(const struct path_link *link)
{
	return link->lower ?: link->upper;
}

enum tristate path_link_aspm(const struct path_link *link)
{
	if (link->lower && link->lower->aspm)
		return link->lower->aspm;
	return link->upper ? link->upper->aspm : STATE_UNKNOWN;
}

const struct hop *path_tightest(const struct path *path)
{
	const struct hop *tightest = NULL;
	struct path_links links;

	path_find_links(path, NULL, &links);
	for (unsigned int i = 0; i < links.count; i++) {
		const struct hop *hop = path_link_end(&links.link[i]);
		double capacity = link_capacity(hop->link);

		if (links.link[i].kind == LINK_REAL && !isnan(capacity) &&
		    (!tightest || capacity < link_capacity(tightest->link)))
			tightest = hop;
	}
	return tightest;
}

const struct hop *path_link_holder(const struct path *path, const struct hop *hop)
{
	const struct hop *port = hop + 1;

	if (port >= path->hop + path->count || !hop_faces_down(port) || !hop_trained_down(hop))
		return NULL;
	if (hop->link.generation != MIN(hop->max_link.generation, port->max_link.generation) ||
	    hop->link.width != MIN(hop->max_link.width, port->max_link.width))
		return NULL;
	return port;
}

const struct hop *path_mps_holder(const struct path *path)
{
	const struct hop *device = &path->hop[0];

	if (!device->mps_bytes || device->mps_bytes >= device->max_mps_bytes)
		return NULL;
	for (unsigned int i = 1; i < path->count; i++)
		if (path->hop[i].max_mps_bytes == device->mps_bytes)
			return &path->hop[i];
	return NULL;
}

const char *path_difference(const struct path *a, const struct path *b)
{
	if (a->count != b->count)
		return "the path to the root";
	for (unsigned int i = 0; i < a->count; i++)
		if (!link_equal(a->hop[i].link, b->hop[i].link))
			return "the link";
	if (a->hop[0].mps_bytes != b->hop[0].mps_bytes)
		return "the Max Payload Size";
	if (a->hop[0].mrrs_bytes != b->hop[0].mrrs_bytes)
		return "the Max Read Request Size";
	if (hop_tag_limit(&a->hop[0]) != hop_tag_limit(&b->hop[0]))
		return "the enabled tag space";
	return NULL;
}

bool path_may_sleep(const struct path *path)
{
	for (unsigned int i = 0; i < path->count; i++)
		if (path->hop[i].aspm == STATE_ON)
			return true;
	return false;
}
