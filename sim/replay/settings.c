// SPDX-License-Identifier: GPL-2.0-or-later
#include <linux/pci_regs.h>
#include <string.h>
#include <sys/param.h>

#include "settings.h"

/* Older copies of pci_regs.h lack these. */
#define DEVCAP2_TEN_BIT_REQUESTER 0x00020000
#define DEVCTL2_TEN_BIT_ENABLE 0x1000
#define FLAGS_FLIT_MODE 0x8000
#define LNKSTA2_FLIT_MODE 0x0400

#define EXTENDED_TAGS 256

#define KEY_ROW(key, buses, usual, least, most, meaning) \
	{ #key, offsetof(struct settings, key), buses, usual, least, most, meaning },

static const struct key {
	const char *name;
	size_t offset;
	enum bus_id buses;
	uint32_t usual, least, most;
	const char *meaning;
} keys[] = { SETTINGS(KEY_ROW) };

static uint32_t *field_of(struct settings *settings, const struct key *key)
{
	return (uint32_t *)((char *)settings + key->offset);
}

void settings_init(struct settings *settings)
{
	*settings = (struct settings){ .link = { 4, 16, STATE_OFF } };
	for (size_t i = 0; i < ARRAY_SIZE(keys); i++)
		*field_of(settings, &keys[i]) = keys[i].usual;
}

static int take_number(const struct key *key, const char *text, uint32_t *field,
		       struct error *error)
{
	uint64_t number = 0;

	if ((strcmp(text, "0") && quantity_parse_count(text, key->most, &number, error)) ||
	    number < key->least)
		return error_set(error, "%s: \"%.60s\" is not a whole number from %u to %u",
				 key->name, text, key->least, key->most);
	*field = (uint32_t)number;
	return 0;
}

int settings_take(struct settings *settings, enum bus_id bus, const char *word, struct error *error)
{
	const char *value = strchr(word, '=');
	char name[64];

	if (!value)
		return error_set(error, "\"%.60s\" is not KEY=VALUE", word);
	TEXT_SET(name, "%.*s", (int)(value++ - word), word);
	if (!strcmp(name, "link"))
		return link_parse(value, &settings->link, error);
	if (!strcmp(name, "name")) {
		settings->name = value;
		return 0;
	}
	for (const struct key *key = keys; key < keys + ARRAY_SIZE(keys); key++)
		if (key->buses & bus && !strcmp(name, key->name))
			return take_number(key, value, field_of(settings, key), error);
	return error_set(error, "\"%s\" is no key of this bus; --help lists them", name);
}

uint32_t settings_pool(const struct settings *settings)
{
	return MIN(settings->tags, settings->max_outstanding);
}

int settings_check(const struct settings *settings, enum bus_id bus, struct error *error)
{
	if (settings_pool(settings) == UNSET)
		return error_set(error,
				 "no bus shows how many reads can be in flight; give --set %s=N",
				 bus == BUS_AXI4 ? "max_outstanding" : "tags");
	if (!powerof2(settings->mps) || !powerof2(settings->mrrs) ||
	    !powerof2(settings->address_bits))
		return error_set(error, "mps, mrrs and address_bits must be powers of two");
	return 0;
}

void settings_print_help(FILE *out)
{
	static const char *const buses[] = {
		[BUS_AXI4] = "axi4",	 [BUS_AMD] = "amd",
		[BUS_TLP] = "tlp",	 [BUS_AXI4 | BUS_AMD] = "axi4, amd",
		[BUS_PCIE] = "amd, tlp", [BUS_ANY] = "",
	};

	for (const struct key *key = keys; key < keys + ARRAY_SIZE(keys); key++) {
		fprintf(out, "  %-17s %-10s %s", key->name, buses[key->buses], key->meaning);
		if (key->usual != UNSET)
			fprintf(out, " (%u)", key->usual);
		fputc('\n', out);
	}
	fprintf(out, "  %-28s %s\n", "link", "as in a contract (gen4 x16)");
	fprintf(out, "  %-28s %s\n", "name", "of the workload, for the reports");
}

static void put(struct perf_evidence_hop *hop, unsigned int offset, uint32_t value)
{
	hop->cap[offset / 4] |= value << offset % 4 * 8;
}

static uint32_t size_code(uint32_t bytes)
{
	return (uint32_t)__builtin_ctz(bytes / 128);
}

void settings_path(const struct settings *settings, struct perf_evidence_path *path)
{
	uint32_t link = settings->link.width << PCI_EXP_LNKSTA_NLW_SHIFT |
			settings->link.generation;
	struct perf_evidence_hop *hop = &path->hop[0];

	*path = (struct perf_evidence_path){ .count = 1 };
	hop->bus = 1;
	hop->flags = PERF_EVIDENCE_HOP_EXPRESS;
	put(hop, PCI_EXP_FLAGS, 2);
	put(hop, PCI_EXP_DEVCAP, size_code(settings->mps) | PCI_EXP_DEVCAP_EXT_TAG);
	put(hop, PCI_EXP_DEVCTL,
	    size_code(settings->mrrs) << 12 | PCI_EXP_DEVCTL_EXT_TAG |
		    size_code(settings->mps) << 5);
	put(hop, PCI_EXP_LNKCAP, link);
	put(hop, PCI_EXP_LNKSTA, link);
	if (settings_pool(settings) > EXTENDED_TAGS) {
		put(hop, PCI_EXP_DEVCAP2, DEVCAP2_TEN_BIT_REQUESTER);
		put(hop, PCI_EXP_DEVCTL2, DEVCTL2_TEN_BIT_ENABLE);
	}
	if (settings->link.flit == STATE_ON) {
		put(hop, PCI_EXP_FLAGS, FLAGS_FLIT_MODE);
		put(hop, PCI_EXP_LNKSTA2, LNKSTA2_FLIT_MODE);
	}
}
