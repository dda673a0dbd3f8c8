// SPDX-License-Identifier: GPL-2.0-or-later
#include <endian.h>
#include <string.h>

#include "host/config_space.h"

#define FIRST_CAPABILITY 0x40
#define FIRST_EXTENDED 0x100
#define IOV_CTRL_TEN_BIT_ENABLE 0x20
#define EXT_CAP_ID_DEVICE_3 0x2f
#define DEVCAP3 0x4
#define DEVCAP3_FOURTEEN_BIT_COMPLETER 0x2
#define DEVCTL3 0x8
#define DEVCTL3_FOURTEEN_BIT_ENABLE 0x4
/* A version 1 capability ends before Device Capabilities 2. */
#define EXPRESS_V1_BYTES PCI_EXP_DEVCAP2

/* One of the two is NULL. */
struct space {
	struct pci_dev *device;
	const struct config_dump *dump;
};

void config_dump_add(struct config_dump *dump, unsigned int row,
		     const uint8_t bytes[CONFIG_ROW_BYTES])
{
	memcpy(dump->bytes + (size_t)row * CONFIG_ROW_BYTES, bytes, CONFIG_ROW_BYTES);
	dump->given[row] = true;
	dump->end = row + 1;
}

void config_dump_clear(struct config_dump *dump)
{
	memset(dump->given, false, dump->end);
	dump->end = 0;
}

/* Reads the dword that holds @offset, and shifts that byte to the bottom. */
static bool fetch(const struct space *space, unsigned int offset, uint32_t *value)
{
	*value = 0;
	if (offset >= CONFIG_BYTES ||
	    (space->dump && !space->dump->given[offset / CONFIG_ROW_BYTES]))
		return false;
	if (space->dump)
		memcpy(value, space->dump->bytes + (offset & ~3U), sizeof(*value));
	else if (!pci_read_block(space->device, (int)(offset & ~3U), (u8 *)value, sizeof(*value)))
		return false;
	*value = le32toh(*value) >> (offset % 4 * 8);
	return true;
}

/* Linux shows other users than root only the first 64 bytes. */
static enum gap unreadable(const struct space *space)
{
	return space->dump ? GAP_CUT_SHORT : GAP_NEEDS_ROOT;
}

/* Walks the whole list, so that a fault in it is reported wherever it lies. */
static enum gap find_express(const struct space *space, unsigned int pointer, unsigned int *express)
{
	uint64_t visited = 0;
	uint32_t value;

	if (!fetch(space, pointer, &value))
		return unreadable(space);
	for (unsigned int at = value & 0xfc; at; at = value >> 8 & 0xfc) {
		if (at < FIRST_CAPABILITY)
			return GAP_OUT_OF_RANGE;
		if (visited & 1ULL << at / 4)
			return GAP_LOOP;
		visited |= 1ULL << at / 4;
		if (!fetch(space, at, &value))
			return *express ? GAP_NONE : unreadable(space);
		if ((value & 0xff) == 0xff)
			return GAP_OUT_OF_RANGE;
		if ((value & 0xff) == PCI_CAP_ID_EXP && !*express)
			*express = at;
	}
	return GAP_NONE;
}

static void read_virtuals(const struct space *space, unsigned int at, struct function *function)
{
	uint32_t control, count, spacing;

	if (!fetch(space, at + PCI_IOV_CTRL, &control) || !(control & PCI_IOV_CTRL_VFE) ||
	    !fetch(space, at + PCI_IOV_NUMVF, &count) ||
	    !fetch(space, at + PCI_IOV_OFFSET, &spacing))
		return;
	function->virtuals = (struct virtual_functions){
		.count = count & 0xffff,
		.offset = spacing & 0xffff,
		.stride = spacing >> 16,
		.ten_bit_tags = control & IOV_CTRL_TEN_BIT_ENABLE ? STATE_ON : STATE_OFF,
	};
}

static unsigned int link_errors_in(uint32_t value)
{
	static const uint32_t bits[LINK_ERROR_COUNT] = { PCI_ERR_COR_RCVR, PCI_ERR_COR_BAD_TLP,
							 PCI_ERR_COR_BAD_DLLP, PCI_ERR_COR_REP_ROLL,
							 PCI_ERR_COR_REP_TIMER };
	unsigned int errors = 0;

	for (enum link_error error = 0; error < LINK_ERROR_COUNT; error++)
		errors |= value & bits[error] ? BIT(error) : 0;
	return errors;
}

static enum tristate fetch_flag(const struct space *space, unsigned int offset, uint32_t mask)
{
	uint32_t value;

	if (!fetch(space, offset, &value))
		return STATE_UNKNOWN;
	return value & mask ? STATE_ON : STATE_OFF;
}

static void read_extended(const struct space *space, unsigned int id, unsigned int at,
			  struct function *function)
{
	uint32_t value;

	switch (id) {
	case PCI_EXT_CAP_ID_SRIOV:
		read_virtuals(space, at, function);
		break;
	case PCI_EXT_CAP_ID_AER:
		if (fetch(space, at + PCI_ERR_COR_STATUS, &value))
			function->link_errors = link_errors_in(value);
		if (fetch(space, at + PCI_ERR_COR_MASK, &value))
			function->masks_link_errors = link_errors_in(value);
		break;
	case PCI_EXT_CAP_ID_ACS:
		function->redirects = fetch_flag(space, at + PCI_ACS_CTRL,
						 PCI_ACS_CTRL_REQ_RED | PCI_ACS_CTRL_CMPLT_RED) ==
				      STATE_ON;
		break;
	case EXT_CAP_ID_DEVICE_3:
		function->hop.can_complete_fourteen_bit =
			fetch_flag(space, at + DEVCAP3, DEVCAP3_FOURTEEN_BIT_COMPLETER);
		function->hop.fourteen_bit_tags =
			fetch_flag(space, at + DEVCTL3, DEVCTL3_FOURTEEN_BIT_ENABLE);
		break;
	}
}

/* A port shows whether its link is up, or whether its slot holds a card, if it can. */
static bool is_empty(const struct space *space, unsigned int at,
		     const struct perf_evidence_hop *raw)
{
	if (raw->cap[PCI_EXP_LNKCAP / 4] & PCI_EXP_LNKCAP_DLLA)
		return fetch_flag(space, at + PCI_EXP_LNKSTA, PCI_EXP_LNKSTA_DL_ACT) == STATE_OFF;
	return raw->cap[0] >> 16 & PCI_EXP_FLAGS_SLOT &&
	       fetch_flag(space, at + PCI_EXP_SLTSTA, PCI_EXP_SLTSTA_PRES) == STATE_OFF;
}

static void walk_extended(const struct space *space, struct function *function)
{
	bool visited[CONFIG_BYTES / 4] = {};
	uint32_t value;

	for (unsigned int at = FIRST_EXTENDED; at; at = value >> 20 & 0xffc) {
		if (at < FIRST_EXTENDED || visited[at / 4]) {
			function->gap = at < FIRST_EXTENDED ? GAP_OUT_OF_RANGE : GAP_LOOP;
			return;
		}
		visited[at / 4] = true;
		if (!fetch(space, at, &value) || value == UINT32_MAX)
			return;
		read_extended(space, value & 0xffff, at, function);
	}
}

#define DWORD(offset) BIT((offset) / 4)
#define DWORDS_USED                                                                \
	(DWORD(PCI_EXP_DEVCAP) | DWORD(PCI_EXP_DEVCTL) | DWORD(PCI_EXP_LNKCAP) |   \
	 DWORD(PCI_EXP_LNKSTA) | DWORD(PCI_EXP_DEVCAP2) | DWORD(PCI_EXP_DEVCTL2) | \
	 DWORD(PCI_EXP_LNKSTA2))

static void forget_missing(struct hop *hop, uint32_t missing)
{
	if (missing & DWORD(PCI_EXP_DEVCAP)) {
		hop->max_mps_bytes = 0;
		hop->can_extend_tags = STATE_UNKNOWN;
	}
	if (missing & DWORD(PCI_EXP_DEVCTL)) {
		hop->mps_bytes = 0;
		hop->mrrs_bytes = 0;
		hop->extended_tags = STATE_UNKNOWN;
		hop->relaxed_ordering = STATE_UNKNOWN;
	}
	if (missing & DWORD(PCI_EXP_LNKCTL)) {
		hop->rcb_bytes = 0;
		hop->aspm = STATE_UNKNOWN;
	}
	if (missing & DWORD(PCI_EXP_DEVCAP2)) {
		hop->can_request_ten_bit = STATE_UNKNOWN;
		hop->can_complete_ten_bit = STATE_UNKNOWN;
	}
	if (missing & DWORD(PCI_EXP_DEVCTL2))
		hop->ten_bit_tags = STATE_UNKNOWN;
	if (missing & DWORD(PCI_EXP_LNKSTA2))
		hop->link.flit = STATE_UNKNOWN;
}

/* Returns a bit for each dword that could not be read. Those are left 0. */
static uint32_t copy_express(const struct space *space, unsigned int at,
			     struct perf_evidence_hop *raw, enum gap *gap)
{
	uint32_t missing = 0, value;
	unsigned int dwords;

	fetch(space, at, &raw->cap[0]);
	dwords = (raw->cap[0] >> 16 & PCI_EXP_FLAGS_VERS) < 2 ? EXPRESS_V1_BYTES / 4 :
								ARRAY_SIZE(raw->cap);
	for (unsigned int i = 1; i < dwords; i++) {
		enum gap why = GAP_NONE;

		if (!(DWORDS_USED & BIT(i)))
			continue;
		if (at + 4 * i >= FIRST_EXTENDED)
			why = GAP_OUT_OF_RANGE;
		else if (!fetch(space, at + 4 * i, &value))
			why = unreadable(space);
		else if (value == UINT32_MAX)
			why = GAP_ALL_ONES;
		else
			raw->cap[i] = value;
		missing |= why ? BIT(i) : 0;
		*gap = *gap ?: why;
	}
	return missing;
}

static void decode_express(const struct space *space, unsigned int at, struct function *function)
{
	struct perf_evidence_hop raw = { .flags = PERF_EVIDENCE_HOP_EXPRESS };
	uint32_t missing = copy_express(space, at, &raw, &function->gap);
	struct hop *hop = &function->hop;

	hop_decode(&raw, hop);
	forget_missing(hop, missing);
	function->is_express = true;
	if (hop_has_link(hop)) {
		function->no_lanes = !(missing & DWORD(PCI_EXP_LNKSTA)) &&
				     !(raw.cap[PCI_EXP_LNKSTA / 4] >> 16 & PCI_EXP_LNKSTA_WIDTH);
		function->target_generation = PCI_EXP_LNKCTL2_SPEED(raw.cap[PCI_EXP_LNKCTL2 / 4]);
	}
	function->is_empty = hop_faces_down(hop) && is_empty(space, at, &raw);
	walk_extended(space, function);
}

static void decode(const struct space *space, struct function *function)
{
	uint32_t ids, status, header, bus, class_code;
	unsigned int express = 0;

	if (!fetch(space, PCI_VENDOR_ID, &ids) || !fetch(space, PCI_STATUS, &status) ||
	    !fetch(space, PCI_HEADER_TYPE, &header)) {
		function->gap = unreadable(space);
		return;
	}
	header &= 0x7f;
	if (status == 0xffff) {
		function->gap = GAP_ALL_ONES;
		return;
	}
	if ((header == PCI_HEADER_TYPE_BRIDGE || header == PCI_HEADER_TYPE_CARDBUS) &&
	    fetch(space, PCI_SECONDARY_BUS, &bus))
		function->secondary_bus = bus & 0xff;
	if (status & PCI_STATUS_CAP_LIST)
		function->gap = find_express(space,
					     header == PCI_HEADER_TYPE_CARDBUS ?
						     PCI_CB_CAPABILITY_LIST :
						     PCI_CAPABILITY_LIST,
					     &express);
	if (express)
		decode_express(space, express, function);
	else if (!function->gap)
		function->hop.type = HOP_CONVENTIONAL;
	/* Only a virtual function answers, yet has all ones for its ids. */
	function->hop.is_virtual = ids == UINT32_MAX;
	fetch(space, PCI_CLASS_DEVICE, &class_code);
	function->hop.identity =
		(struct identity){ ids & 0xffff, ids >> 16, .class_code = class_code };
}

void config_decode_dump(const struct config_dump *dump, struct function *function)
{
	decode(&(struct space){ .dump = dump }, function);
	for (unsigned int row = 0; row < dump->end; row++)
		function->dump_bytes += dump->given[row] ? CONFIG_ROW_BYTES : 0;
}

void config_decode_device(struct pci_dev *device, struct function *function)
{
	decode(&(struct space){ .device = device }, function);
}
