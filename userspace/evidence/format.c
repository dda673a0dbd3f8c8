// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>
#include <linux/pci_regs.h>
#include <string.h>
#include <zlib.h>

#include "evidence/format.h"
#include "pcie/address.h"
#include "print/json.h"

/* The registers of the PCI Express capability that are recorded. */
static const struct recorded_register {
	const char *name;
	unsigned int offset;
	uint32_t mask;
} registers[] = {
	{ "flags", PCI_EXP_FLAGS, UINT16_MAX },	    { "devcap", PCI_EXP_DEVCAP, UINT32_MAX },
	{ "devctl", PCI_EXP_DEVCTL, UINT16_MAX },   { "lnkcap", PCI_EXP_LNKCAP, UINT32_MAX },
	{ "lnkctl", PCI_EXP_LNKCTL, UINT16_MAX },   { "lnksta", PCI_EXP_LNKSTA, UINT16_MAX },
	{ "devcap2", PCI_EXP_DEVCAP2, UINT32_MAX }, { "devctl2", PCI_EXP_DEVCTL2, UINT16_MAX },
	{ "lnkcap2", PCI_EXP_LNKCAP2, UINT32_MAX }, { "lnkctl2", PCI_EXP_LNKCTL2, UINT16_MAX },
	{ "lnksta2", PCI_EXP_LNKSTA2, UINT16_MAX },
};

uint32_t evidence_checksum(uint32_t checksum, const char *line, size_t length)
{
	return crc32(crc32_z(checksum, (const Bytef *)line, length), (const Bytef *)"\n", 1);
}

int evidence_get_number(struct json_object *object, const char *key, uint64_t max, uint64_t *value,
			struct error *error)
{
	struct json_object *number = json_object_object_get(object, key);

	if (!number)
		return error_set(error, "\"%s\" is missing", key);
	*value = json_object_get_uint64(number);
	if (!json_object_is_type(number, json_type_int) || json_object_get_int64(number) < 0 ||
	    *value > max)
		return error_set(error, "\"%s\" is not a whole number from 0 to %" PRIu64, key,
				 max);
	return 0;
}

const char *evidence_get_string(struct json_object *object, const char *key)
{
	struct json_object *string = json_object_object_get(object, key);

	if (json_object_is_type(string, json_type_string))
		return json_object_get_string(string);
	return NULL;
}

static unsigned int register_shift(const struct recorded_register *reg)
{
	return reg->offset % 4 * 8;
}

static struct json_object *hop_to_json(const struct perf_evidence_hop *hop)
{
	struct address address = { hop->domain, hop->bus, hop->devfn };
	struct json_object *object = json_object_new_object();
	struct json_object *express;

	json_add_text(object, "address", address_format(address).text);
	json_add_count(object, "vendor", hop->vendor);
	json_add_count(object, "device", hop->device);
	if (hop->flags & PERF_EVIDENCE_HOP_VIRTUAL)
		json_add_text(object, "function", "virtual");
	if (hop->flags & PERF_EVIDENCE_HOP_PHYSICAL)
		json_add_text(object, "function", "physical");
	if (hop->flags & PERF_EVIDENCE_HOP_VF_10_BIT_TAGS)
		json_add_bool(object, "vf_ten_bit_tags", true);
	if (!(hop->flags & PERF_EVIDENCE_HOP_EXPRESS))
		return object;

	express = json_add_object(object, "express");
	for (size_t i = 0; i < ARRAY_SIZE(registers); i++) {
		const struct recorded_register *reg = &registers[i];
		uint32_t value = hop->cap[reg->offset / 4] >> register_shift(reg) & reg->mask;

		json_add_count(express, reg->name, value);
	}
	return object;
}

struct json_object *evidence_path_to_json(const struct perf_evidence_path *path)
{
	struct json_object *array = json_object_new_array();

	for (unsigned int i = 0; i < path->count && i < PERF_EVIDENCE_MAX_HOPS; i++)
		json_add(array, NULL, hop_to_json(&path->hop[i]));
	return array;
}

static int hop_from_json(struct json_object *object, struct perf_evidence_hop *hop,
			 struct error *error)
{
	struct json_object *express = json_object_object_get(object, "express");
	struct json_object *ten_bit = json_object_object_get(object, "vf_ten_bit_tags");
	const char *function = evidence_get_string(object, "function");
	const char *text = evidence_get_string(object, "address");
	struct address address;
	uint64_t vendor, device, value;

	if (address_parse(text ?: "", &address, error) ||
	    evidence_get_number(object, "vendor", UINT16_MAX, &vendor, error) ||
	    evidence_get_number(object, "device", UINT16_MAX, &device, error))
		return -1;
	*hop = (struct perf_evidence_hop){
		.domain = address.domain,
		.bus = address.bus,
		.devfn = address.devfn,
		.vendor = vendor,
		.device = device,
	};
	if (function && !strcmp(function, "virtual"))
		hop->flags |= PERF_EVIDENCE_HOP_VIRTUAL;
	if (function && !strcmp(function, "physical"))
		hop->flags |= PERF_EVIDENCE_HOP_PHYSICAL;
	if (ten_bit && !json_object_is_type(ten_bit, json_type_boolean))
		return error_set(error, "\"vf_ten_bit_tags\" is neither true nor false");
	if (json_object_get_boolean(ten_bit))
		hop->flags |= PERF_EVIDENCE_HOP_VF_10_BIT_TAGS;
	if (!express)
		return 0;

	hop->flags |= PERF_EVIDENCE_HOP_EXPRESS;
	for (size_t i = 0; i < ARRAY_SIZE(registers); i++) {
		const struct recorded_register *reg = &registers[i];

		if (evidence_get_number(express, reg->name, reg->mask, &value, error))
			return -1;
		hop->cap[reg->offset / 4] |= value << register_shift(reg);
	}
	return 0;
}

int evidence_path_from_json(struct json_object *array, struct perf_evidence_path *path,
			    struct error *error)
{
	memset(path, 0, sizeof(*path));
	if (!json_object_is_type(array, json_type_array) || !json_object_array_length(array) ||
	    json_object_array_length(array) > PERF_EVIDENCE_MAX_HOPS)
		return error_set(error, "\"path\" is not a list of 1 to %d hops",
				 PERF_EVIDENCE_MAX_HOPS);
	path->count = json_object_array_length(array);
	for (unsigned int i = 0; i < path->count; i++)
		if (hop_from_json(json_object_array_get_idx(array, i), &path->hop[i], error))
			return error_prefix(error, "hop %u of \"path\": ", i);
	return 0;
}

bool evidence_path_equal(const struct perf_evidence_path *a, const struct perf_evidence_path *b)
{
	struct json_object *first, *second;
	bool equal;

	/* The recorder asks at every snapshot, and the registers have seldom moved. */
	if (!memcmp(a, b, sizeof(*a)))
		return true;
	first = evidence_path_to_json(a);
	second = evidence_path_to_json(b);
	equal = json_object_equal(first, second);

	json_object_put(first);
	json_object_put(second);
	return equal;
}
