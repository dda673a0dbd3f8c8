// SPDX-License-Identifier: GPL-2.0-or-later
/* Ids and names are those of the PCI ID Repository; a paste has one or the other. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "pcie/identity.h"

#define HEX_DIGITS "0123456789abcdef"

static const struct {
	uint16_t code;
	enum function_role role;
	const char *name;
} classes[] = {
	{ 0x0200, ROLE_NETWORK, "Ethernet controller" },
	{ 0x0207, ROLE_NETWORK, "Infiniband controller" },
	{ 0x0280, ROLE_NETWORK, "Network controller" },
	{ 0x0300, ROLE_ACCELERATOR, "VGA compatible" },
	{ 0x0302, ROLE_ACCELERATOR, "3D controller" },
	{ 0x0380, ROLE_ACCELERATOR, "Display controller" },
	{ 0x0401, ROLE_MINOR, "Multimedia audio" },
	{ 0x0403, ROLE_MINOR, "Audio device" },
	{ 0x0600, ROLE_MINOR, "Host bridge" },
	{ 0x0601, ROLE_MINOR, "ISA bridge" },
	{ 0x0604, ROLE_BRIDGE, "PCI bridge" },
	{ 0x0800, ROLE_MINOR, "PIC" },
	{ 0x0805, ROLE_MINOR, "SD Host" },
	{ 0x0c05, ROLE_MINOR, "SMBus" },
	{ 0x0c80, ROLE_MINOR, "Serial bus controller" },
	{ 0x1101, ROLE_MINOR, "Performance counters" },
	{ 0x1200, ROLE_ACCELERATOR, "Processing accelerators" },
	{ 0x1300, ROLE_MINOR, "Non-Essential" },
};

static const struct {
	enum trait trait;
	uint16_t vendor, first, last;
} id_ranges[] = {
	{ TRAIT_PARAVIRTUAL, 0x15ad, 0x0000, 0xffff }, /* VMware */
	{ TRAIT_PARAVIRTUAL, 0x1af4, 0x1000, 0x107f }, /* virtio */
	{ TRAIT_PARAVIRTUAL, 0x1b36, 0x0000, 0xffff }, /* QEMU */
	{ TRAIT_OWN_SWITCH, VENDOR_ATI, 0x66a0, 0x66af }, /* Vega 20 */
	{ TRAIT_OWN_SWITCH, VENDOR_ATI, 0x6860, 0x687f }, /* Vega 10 */
	{ TRAIT_OWN_SWITCH, VENDOR_ATI, 0x7310, 0x75ff }, /* Navi and Instinct */
	{ TRAIT_STRICT_ORDER, VENDOR_INTEL, 0x2f01, 0x2f0e },
	{ TRAIT_STRICT_ORDER, VENDOR_INTEL, 0x6f01, 0x6f0e },
	{ TRAIT_STRICT_ORDER, 0x1022, 0x1a00, 0x1a02 },
	{ TRAIT_FAST_TUNNEL, VENDOR_INTEL, 0x5780, 0x5786 },
	{ TRAIT_TUNNEL, 0x1022, 0x14cd, 0x14cd },
	{ TRAIT_TUNNEL, 0x106b, 0x1010, 0x1010 },
};

static const uint16_t intel_tunnels[] = {
	0x0b26, 0x1136, 0x1513, 0x151a, 0x151b, 0x1547, 0x1548, 0x1549, 0x1567, 0x1569, 0x156b,
	0x156d, 0x1576, 0x1578, 0x157e, 0x15c0, 0x15d3, 0x15da, 0x15e7, 0x15ea, 0x15ef, 0x461f,
	0x462f, 0x463f, 0x466e, 0x5780, 0x5786, 0x7ec4, 0x7ec5, 0x7ec6, 0x7ec7, 0x8a1d, 0x8a1f,
	0x8a21, 0x8a23, 0x9a23, 0x9a25, 0x9a27, 0x9a29, 0x9a2b, 0x9a2d, 0x9a2f, 0x9a31,
};

static const struct {
	enum trait trait;
	const char *words;
} name_words[] = {
	{ TRAIT_FAST_TUNNEL, "Thunderbolt 5" },
	{ TRAIT_TUNNEL, "Thunderbolt" },
	{ TRAIT_TUNNEL, "USB4" },
	{ TRAIT_PARAVIRTUAL, "VMware" },
	{ TRAIT_PARAVIRTUAL, "Virtio" },
	{ TRAIT_PARAVIRTUAL, "QEMU" },
	{ TRAIT_OWN_SWITCH, "ATI] Navi " },
	{ TRAIT_OWN_SWITCH, "ATI] Vega 10" },
	{ TRAIT_OWN_SWITCH, "ATI] Vega 20" },
	{ TRAIT_STRICT_ORDER, "Xeon E5 v3" },
	{ TRAIT_STRICT_ORDER, "Xeon E5 v4" },
	{ TRAIT_STRICT_ORDER, "Haswell-E" },
	{ TRAIT_STRICT_ORDER, "Intel Corporation Broadwell PCI" },
};

static bool is_id(const char *text)
{
	return strspn(text, HEX_DIGITS) == 4 && !isalnum((unsigned char)text[4]);
}

/* "Audio device:", "Audio device [0403]:", "Class 0403:" or "0403:" */
static uint16_t class_in(const char *name)
{
	size_t length = strcspn(name, ":");

	length -= length && name[length - 1] == ']';
	if (length >= 4 && is_id(name + length - 4))
		return strtoul(name + length - 4, NULL, 16);
	for (size_t i = 0; i < ARRAY_SIZE(classes); i++)
		if (!strncmp(name, classes[i].name, strlen(classes[i].name)))
			return classes[i].code;
	return 0;
}

/* "[8086:1521]", "Device 8086:1521", or "Intel Corporation Device 1521" */
static void take_ids(struct identity *identity, const char *name)
{
	const char *colon = strrchr(name, ':'), *device = strstr(name, " Device ");

	if (strstr(name, "Intel "))
		identity->vendor = VENDOR_INTEL;
	else if (strstr(name, "[AMD/ATI]"))
		identity->vendor = VENDOR_ATI;
	else if (strstr(name, "[AMD]"))
		identity->vendor = 0x1022;
	else if (strstr(name, "Red Hat"))
		identity->vendor = 0x1af4;
	if (colon && colon - name >= 4 && is_id(colon - 4) && is_id(colon + 1)) {
		identity->vendor = strtoul(colon - 4, NULL, 16);
		identity->device = strtoul(colon + 1, NULL, 16);
	} else if (device && is_id(device + strlen(" Device "))) {
		identity->device = strtoul(device + strlen(" Device "), NULL, 16);
	}
}

/* "I350 Gigabit" and "82576 Gigabit", but not "10-Gigabit", "2.5 Gigabit" or "Multi-Gigabit" */
static bool names_gigabit(const char *name)
{
	const char *word = strstr(name, " Gigabit"), *start = word;

	if (strstr(name, " Fast Ethernet") || strstr(name, " Fast/Gigabit"))
		return true;
	if (!word || strstr(name, "10G") || strstr(name, "Multi"))
		return false;
	while (start > name && strchr("0123456789./", start[-1]))
		start--;
	return start == word || start == name || start[-1] != ' ' ||
	       strspn(start, "0123456789") > 3;
}

static unsigned int traits_of(const struct identity *identity, const char *name)
{
	unsigned int traits = 0;

	if (identity->role == ROLE_NETWORK && names_gigabit(name))
		traits |= TRAIT_GIGABIT;
	for (size_t i = 0; i < ARRAY_SIZE(id_ranges); i++)
		if (identity->vendor == id_ranges[i].vendor &&
		    identity->device >= id_ranges[i].first && identity->device <= id_ranges[i].last)
			traits |= id_ranges[i].trait;
	for (size_t i = 0; identity->vendor == VENDOR_INTEL && i < ARRAY_SIZE(intel_tunnels); i++)
		if (identity->device == intel_tunnels[i])
			traits |= TRAIT_TUNNEL;
	for (size_t i = 0; i < ARRAY_SIZE(name_words); i++)
		if (strstr(name, name_words[i].words))
			traits |= name_words[i].trait;
	return traits;
}

void identity_complete(struct identity *identity, const char *name)
{
	if (!identity->vendor)
		take_ids(identity, name);
	if (!identity->class_code)
		identity->class_code = class_in(name);
	for (size_t i = 0; i < ARRAY_SIZE(classes); i++)
		if (identity->class_code == classes[i].code)
			identity->role = classes[i].role;
	identity->traits = traits_of(identity, name);
}
