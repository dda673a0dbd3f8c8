// SPDX-License-Identifier: GPL-2.0-or-later
#include <linux/pci_regs.h>
#include <string.h>
#include <sys/param.h>

#include "config_space.h"
#include "control_regs.h"

#define EXPRESS 0x40
#define POWER 0x80
#define POWER_VERSION 3
#define CLASS_ACCELERATOR 0x120000

/* Newer than the kernel headers of Debian 12. */
#define FLAGS_FLIT_SUPPORTED 0x8000
#define DEVCAP2_10BIT_TAG_REQUESTER 0x20000
#define DEVCTL2_10BIT_TAG_REQUESTER 0x1000
#define LNKSTA2_FLIT_MODE 0x400

#define LNKCAP_ASPM_SHIFT 10
#define FIRST_FLIT_GENERATION 6

static uint32_t get(const uint8_t *array, uint32_t offset, unsigned int bytes)
{
	uint32_t value = 0;

	while (bytes--)
		value = value << 8 | array[offset + bytes];
	return value;
}

static void define(struct config_space *config, uint32_t offset, unsigned int bytes, uint32_t value,
		   uint32_t writable)
{
	for (unsigned int i = 0; i < bytes; i++) {
		config->value[offset + i] = value >> (8 * i);
		config->writable[offset + i] = writable >> (8 * i);
	}
}

static uint32_t size_encode(unsigned int bytes)
{
	return __builtin_ctz(bytes / 128);
}

/* The two reserved encodings act as the largest size. */
static unsigned int size_decode(uint32_t field)
{
	return 128U << MIN(field, 5);
}

static void define_bar(struct config_space *config, unsigned int bar, uint32_t least_bytes)
{
	uint32_t bytes = 1;

	while (bytes < least_bytes)
		bytes *= 2;
	define(config, PCI_BASE_ADDRESS_0 + 4 * bar, 4, 0, ~(bytes - 1));
}

static void define_header(struct config_space *config, const struct settings *settings)
{
	define(config, PCI_VENDOR_ID, 2, REFDEV_VENDOR_ID, 0);
	define(config, PCI_DEVICE_ID, 2, settings->device_id, 0);
	define(config, PCI_COMMAND, 2, 0,
	       PCI_COMMAND_MEMORY | PCI_COMMAND_MASTER | PCI_COMMAND_PARITY | PCI_COMMAND_SERR |
		       PCI_COMMAND_INTX_DISABLE);
	define(config, PCI_STATUS, 2, PCI_STATUS_CAP_LIST, 0);
	define(config, PCI_CLASS_REVISION, 4, CLASS_ACCELERATOR << 8 | 1, 0);
	define(config, PCI_CACHE_LINE_SIZE, 1, 0, 0xff);
	define_bar(config, settings->bar, settings->bar_offset + PERF_EVIDENCE_WINDOW_BYTES);
	define_bar(config, CONTROL_BAR, CONTROL_BAR_BYTES);
	define(config, PCI_SUBSYSTEM_VENDOR_ID, 2, REFDEV_VENDOR_ID, 0);
	define(config, PCI_SUBSYSTEM_ID, 2, REFDEV_SUBSYSTEM_ID, 0);
	define(config, PCI_CAPABILITY_LIST, 1, EXPRESS, 0);
	define(config, PCI_INTERRUPT_LINE, 1, 0, 0xff);
}

static void define_device(struct config_space *config, const struct settings *settings)
{
	bool flit = settings->link.generation >= FIRST_FLIT_GENERATION;

	define(config, EXPRESS + PCI_CAP_LIST_ID, 1, PCI_CAP_ID_EXP, 0);
	define(config, EXPRESS + PCI_CAP_LIST_NEXT, 1, POWER, 0);
	define(config, EXPRESS + PCI_EXP_FLAGS, 2,
	       2 | PCI_EXP_TYPE_ENDPOINT << 4 | (flit ? FLAGS_FLIT_SUPPORTED : 0), 0);
	define(config, EXPRESS + PCI_EXP_DEVCAP, 4,
	       size_encode(MAX(settings->mps, 1024)) | PCI_EXP_DEVCAP_EXT_TAG |
		       PCI_EXP_DEVCAP_RBER | PCI_EXP_DEVCAP_FLR,
	       0);
	define(config, EXPRESS + PCI_EXP_DEVCTL, 2,
	       size_encode(settings->mps) << 5 | size_encode(settings->mrrs) << 12 |
		       PCI_EXP_DEVCTL_RELAX_EN | (settings->ext_tags ? PCI_EXP_DEVCTL_EXT_TAG : 0),
	       ~(PCI_EXP_DEVCTL_PHANTOM | PCI_EXP_DEVCTL_AUX_PME | PCI_EXP_DEVCTL_BCR_FLR));
	define(config, EXPRESS + PCI_EXP_DEVCAP2, 4, DEVCAP2_10BIT_TAG_REQUESTER, 0);
	define(config, EXPRESS + PCI_EXP_DEVCTL2, 2,
	       settings->ten_bit_tags ? DEVCTL2_10BIT_TAG_REQUESTER : 0,
	       DEVCTL2_10BIT_TAG_REQUESTER);
}

/* D0 and D3hot, which keeps all state. */
static void define_power(struct config_space *config)
{
	define(config, POWER + PCI_CAP_LIST_ID, 1, PCI_CAP_ID_PM, 0);
	define(config, POWER + PCI_PM_PMC, 2, POWER_VERSION, 0);
	define(config, POWER + PCI_PM_CTRL, 2, PCI_PM_CTRL_NO_SOFT_RESET, PCI_PM_CTRL_STATE_MASK);
}

static void define_link(struct config_space *config, struct link_setting link)
{
	unsigned int fastest = MAX(link.generation, 4);

	define(config, EXPRESS + PCI_EXP_LNKCAP, 4, fastest | 16 << 4, 0);
	define(config, EXPRESS + PCI_EXP_LNKCTL, 2, 0,
	       PCI_EXP_LNKCTL_ASPMC | PCI_EXP_LNKCTL_RCB | PCI_EXP_LNKCTL_CCC | PCI_EXP_LNKCTL_ES);
	define(config, EXPRESS + PCI_EXP_LNKCAP2, 4, (BIT(fastest) - 1) << 1, 0);
	define(config, EXPRESS + PCI_EXP_LNKCTL2, 2, fastest, 0);
	config_space_set_link(config, link);
}

void config_space_set_link(struct config_space *config, struct link_setting link)
{
	define(config, EXPRESS + PCI_EXP_LNKSTA, 2,
	       link.generation | link.width << PCI_EXP_LNKSTA_NLW_SHIFT, 0);
	define(config, EXPRESS + PCI_EXP_LNKSTA2, 2,
	       link.generation >= FIRST_FLIT_GENERATION ? LNKSTA2_FLIT_MODE : 0, 0);
}

/* The device is capable of the state that is enabled. */
void config_space_set_aspm(struct config_space *config, enum aspm aspm)
{
	uint32_t capability = get(config->value, EXPRESS + PCI_EXP_LNKCAP, 4);
	uint8_t *control = &config->value[EXPRESS + PCI_EXP_LNKCTL];

	define(config, EXPRESS + PCI_EXP_LNKCAP, 4, capability | aspm << LNKCAP_ASPM_SHIFT, 0);
	*control = (*control & ~PCI_EXP_LNKCTL_ASPMC) | aspm;
}

void config_space_init(struct config_space *config, const struct settings *settings)
{
	memset(config, 0, sizeof(*config));
	define_header(config, settings);
	define_device(config, settings);
	define_power(config);
	define_link(config, settings->link);
	config_space_set_aspm(config, settings->aspm);
}

void config_space_reset_function(struct config_space *config, const struct settings *settings)
{
	struct settings kept = *settings;

	kept.mps = config_space_negotiated(config).mps;
	define_header(config, &kept);
	define_device(config, &kept);
	define_power(config);
}

static bool is_inside(uint32_t offset, unsigned int bytes)
{
	return bytes <= 4 && offset <= CONFIG_SPACE_BYTES - bytes;
}

uint32_t config_space_read(const struct config_space *config, uint32_t offset, unsigned int bytes)
{
	return is_inside(offset, bytes) ? get(config->value, offset, bytes) : 0;
}

bool config_space_write(struct config_space *config, uint32_t offset, unsigned int bytes,
			uint32_t value)
{
	bool reset = false;

	if (!is_inside(offset, bytes))
		return false;
	for (; bytes--; offset++, value >>= 8) {
		uint8_t mask = config->writable[offset];

		config->value[offset] = (config->value[offset] & ~mask) | (value & mask);
		if (offset == EXPRESS + PCI_EXP_DEVCTL + 1)
			reset = value & (PCI_EXP_DEVCTL_BCR_FLR >> 8);
	}
	return reset;
}

int config_space_decode(const struct config_space *config, uint64_t address, uint32_t *offset)
{
	if (!(config->value[PCI_COMMAND] & PCI_COMMAND_MEMORY) || address > UINT32_MAX)
		return -1;
	if (config->value[POWER + PCI_PM_CTRL] & PCI_PM_CTRL_STATE_MASK)
		return -1;
	for (int bar = 0; bar < PCI_STD_NUM_BARS; bar++) {
		uint32_t mask = get(config->writable, PCI_BASE_ADDRESS_0 + 4 * bar, 4);
		uint32_t base = get(config->value, PCI_BASE_ADDRESS_0 + 4 * bar, 4);

		if (mask && (address & mask) == base) {
			*offset = address & ~mask;
			return bar;
		}
	}
	return -1;
}

struct negotiated config_space_negotiated(const struct config_space *config)
{
	uint32_t control = get(config->value, EXPRESS + PCI_EXP_DEVCTL, 2);
	uint32_t status = get(config->value, EXPRESS + PCI_EXP_LNKSTA, 2);
	struct negotiated terms = {
		.mps = size_decode((control & PCI_EXP_DEVCTL_PAYLOAD) >> 5),
		.mrrs = size_decode((control & PCI_EXP_DEVCTL_READRQ) >> 12),
		.tag_space = control & PCI_EXP_DEVCTL_EXT_TAG ? 256 : 32,
		.link.generation = status & PCI_EXP_LNKSTA_CLS,
		.link.width = (status & PCI_EXP_LNKSTA_NLW) >> PCI_EXP_LNKSTA_NLW_SHIFT,
		.flit_mode = get(config->value, EXPRESS + PCI_EXP_LNKSTA2, 2) & LNKSTA2_FLIT_MODE,
		.l0s = config->value[EXPRESS + PCI_EXP_LNKCTL] & PCI_EXP_LNKCTL_ASPM_L0S,
		.l1 = config->value[EXPRESS + PCI_EXP_LNKCTL] & PCI_EXP_LNKCTL_ASPM_L1,
	};

	if (get(config->value, EXPRESS + PCI_EXP_DEVCTL2, 2) & DEVCTL2_10BIT_TAG_REQUESTER)
		terms.tag_space = 768;
	return terms;
}

struct negotiated config_space_at_reset(const struct settings *settings)
{
	struct config_space config;

	config_space_init(&config, settings);
	return config_space_negotiated(&config);
}

void config_space_path(const struct config_space *config, struct perf_evidence_path *path)
{
	struct perf_evidence_hop *hop = &path->hop[0];

	memset(path, 0, sizeof(*path));
	path->count = 1;
	hop->bus = 1;
	hop->flags = PERF_EVIDENCE_HOP_EXPRESS;
	hop->vendor = get(config->value, PCI_VENDOR_ID, 2);
	hop->device = get(config->value, PCI_DEVICE_ID, 2);
	for (unsigned int i = 0; i < PERF_EVIDENCE_CAP_DWORDS; i++)
		hop->cap[i] = get(config->value, EXPRESS + 4 * i, 4);
}
