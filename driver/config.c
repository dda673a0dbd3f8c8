// SPDX-License-Identifier: GPL-2.0-only
#include <linux/bitfield.h>

#include "compat.h"
#include "config.h"

#define TAGS_5_BIT 32
#define TAGS_8_BIT 256
#define TAGS_10_BIT 768
#define SIZE_CODE_MAX 5
#define CAP_V1_DWORDS 9

/*
 * A virtual function that was handed to a guest looks like any endpoint, except that
 * its link status is wired to zero. A real link that answers has at least one lane.
 */
static bool config_is_virtual(struct pci_dev *pdev)
{
	u16 status;

	if (pdev->is_virtfn)
		return true;
	if (!pci_is_pcie(pdev) || pci_pcie_type(pdev) != PCI_EXP_TYPE_ENDPOINT)
		return false;
	return !pcie_capability_read_word(pdev, PCI_EXP_LNKSTA, &status) &&
	       !(status & PCI_EXP_LNKSTA_NLW);
}

static u32 config_size(u32 code)
{
	return code <= SIZE_CODE_MAX ? 128 << code : 0;
}

static bool config_has_10_bit_tags(struct pci_dev *pdev)
{
	struct pci_dev *physical = pci_physfn(pdev);
	u16 control, enable = PCI_EXP_DEVCTL2_10BIT_TAG_REQ_EN;
	int sriov, err;

	if (physical == pdev) {
		err = pcie_capability_read_word(pdev, PCI_EXP_DEVCTL2, &control);
	} else {
		sriov = pci_find_ext_capability(physical, PCI_EXT_CAP_ID_SRIOV);
		if (!sriov)
			return false;
		err = pci_read_config_word(physical, sriov + PCI_SRIOV_CTRL, &control);
		enable = PCI_SRIOV_CTRL_VF_10BIT_TAG_REQ_EN;
	}
	return !err && !PCI_POSSIBLE_ERROR(control) && (control & enable);
}

static int config_read_limits(struct pev_block *block, struct pev_limits *limits)
{
	struct pci_dev *physical = pci_physfn(block->pdev);
	u32 tag_space = TAGS_5_BIT;
	u16 control;

	if (!pci_is_pcie(physical) || config_is_virtual(physical))
		return 0;
	if (pcie_capability_read_word(physical, PCI_EXP_DEVCTL, &control) ||
	    PCI_POSSIBLE_ERROR(control))
		return -ENODEV;

	if (config_has_10_bit_tags(block->pdev))
		tag_space = TAGS_10_BIT;
	else if (control & PCI_EXP_DEVCTL_EXT_TAG)
		tag_space = TAGS_8_BIT;
	limits->usable_tags = min(block->identity.info.tags, tag_space);
	limits->mps_bytes = config_size(FIELD_GET(PCI_EXP_DEVCTL_PAYLOAD, control));
	limits->mrrs_bytes = config_size(FIELD_GET(PCI_EXP_DEVCTL_READRQ, control));
	return 0;
}

int pev_config_limits(struct pev_block *block, struct pev_limits *limits)
{
	int err = pev_block_enter(block, PEV_CONFIG);

	memset(limits, 0, sizeof(*limits));
	if (err)
		return err;
	err = config_read_limits(block, limits);
	pev_block_leave(block);
	return err;
}

static int config_read_hop(struct pci_dev *pdev, struct perf_evidence_hop *hop)
{
	unsigned int dwords = PERF_EVIDENCE_CAP_DWORDS;
	int cap = pci_pcie_cap(pdev);

	hop->domain = pci_domain_nr(pdev->bus);
	hop->bus = pdev->bus->number;
	hop->devfn = pdev->devfn;
	hop->vendor = pdev->vendor;
	hop->device = pdev->device;
	if (config_is_virtual(pdev))
		hop->flags |= PERF_EVIDENCE_HOP_VIRTUAL;
	if (!cap)
		return 0;

	hop->flags |= PERF_EVIDENCE_HOP_EXPRESS;
	if ((pcie_caps_reg(pdev) & PCI_EXP_FLAGS_VERS) < 2)
		dwords = CAP_V1_DWORDS;
	for (unsigned int i = 0; i < dwords && cap + 4 * i < PCI_CFG_SPACE_SIZE; i++)
		if (pci_read_config_dword(pdev, cap + 4 * i, &hop->cap[i]))
			return -ENODEV;
	return PCI_POSSIBLE_ERROR(hop->cap[0]) ? -ENODEV : 0;
}

/* Whatever is above an attached function is removed after it, so the walk needs no references. */
int pev_config_path(struct pev_block *block, struct perf_evidence_path *path)
{
	struct pci_dev *pdev = block->pdev;
	int err = pev_block_enter(block, PEV_CONFIG);

	if (err)
		return err;
	memset(path, 0, sizeof(*path));
	while (pdev && !err && path->count < PERF_EVIDENCE_MAX_HOPS) {
		struct perf_evidence_hop *hop = &path->hop[path->count++];

		if (pdev != block->pdev && pdev == pci_physfn(block->pdev)) {
			hop->flags = PERF_EVIDENCE_HOP_PHYSICAL;
			if (config_has_10_bit_tags(block->pdev))
				hop->flags |= PERF_EVIDENCE_HOP_VF_10_BIT_TAGS;
		}
		err = config_read_hop(pdev, hop);
		pdev = pdev->is_virtfn ? pci_physfn(pdev) : pci_upstream_bridge(pdev);
	}
	pev_block_leave(block);
	if (err)
		return err;
	return pdev ? -E2BIG : 0;
}
