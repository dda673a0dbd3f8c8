// SPDX-License-Identifier: GPL-2.0-only
#include <linux/export.h>
#include <linux/slab.h>

#include "attach.h"
#include "interfaces.h"
#include "log.h"

/*
 * One for each PCI address that has ever had a block, kept until the module exits. So a
 * function gets its index back, and perf events never find another function behind their PMU.
 */
struct perf_evidence {
	struct list_head node;
	int domain;
	u16 id;
	unsigned int index;
	struct pev_pmu *pmu;

	/* While attached. */
	struct pev_block *block;
	struct pev_sysfs *sysfs;
	struct pev_cdev *cdev;
	struct dentry *debugfs;
};

static DEFINE_MUTEX(slots_mutex);
static LIST_HEAD(slots);
static unsigned int slot_count;

static struct perf_evidence *slot_find(struct pci_dev *pdev)
{
	struct perf_evidence *slot;

	list_for_each_entry(slot, &slots, node)
		if (slot->domain == pci_domain_nr(pdev->bus) && slot->id == pci_dev_id(pdev))
			return slot;
	return NULL;
}

static struct perf_evidence *slot_create(struct pci_dev *pdev)
{
	struct perf_evidence *slot = kzalloc(sizeof(*slot), GFP_KERNEL);

	if (!slot)
		return NULL;
	slot->domain = pci_domain_nr(pdev->bus);
	slot->id = pci_dev_id(pdev);
	slot->index = slot_count++;
	list_add_tail(&slot->node, &slots);
	return slot;
}

/* The character device comes last, so that udev rules on its arrival find the rest. */
static int slot_publish(struct perf_evidence *slot, struct pev_block *block)
{
	int err;

	block->index = slot->index;
	pev_block_resume(block);
	/* Perf cannot sleep, so it cannot pass a guard. */
	err = block->guard ? 0 : pev_pmu_connect(&slot->pmu, block);
	if (err)
		return err;
	slot->sysfs = pev_sysfs_add(block);
	if (IS_ERR(slot->sysfs)) {
		err = PTR_ERR(slot->sysfs);
		goto disconnect_pmu;
	}
	slot->cdev = pev_cdev_add(block);
	if (IS_ERR(slot->cdev)) {
		err = PTR_ERR(slot->cdev);
		goto remove_sysfs;
	}
	slot->debugfs = pev_debugfs_add(block);
	slot->block = block;
	return 0;

remove_sysfs:
	pev_sysfs_remove(slot->sysfs);
disconnect_pmu:
	pev_pmu_disconnect(slot->pmu);
	return err;
}

static struct perf_evidence *slot_attach(struct pci_dev *pdev, void __iomem *regs,
					 struct pev_guard *guard)
{
	struct perf_evidence *slot = slot_find(pdev);
	const struct perf_evidence_info *info;
	struct pev_block *block;
	int err;

	if (slot && slot->block) {
		pev_notice(pdev, "already attached as perf_evidence%u: a function has one block\n",
			   slot->index);
		return ERR_PTR(-EEXIST);
	}
	block = pev_block_create(pdev, regs, guard);
	if (IS_ERR(block))
		return ERR_CAST(block);
	if (!slot)
		slot = slot_create(pdev);
	err = slot ? slot_publish(slot, block) : -ENOMEM;
	if (err) {
		pev_block_shut_down(block);
		pev_block_put(block);
		return ERR_PTR(err);
	}

	info = &block->identity.info;
	pev_info(pdev, "perf_evidence%u: %u tags at %u Hz, build %016llx%s\n", slot->index,
		 info->tags, info->clock_hz, info->build_id,
		 info->flags & PERF_EVIDENCE_FLAG_SIMULATED ? ", simulated" : "");
	return slot;
}

struct perf_evidence *perf_evidence_attach(struct pci_dev *pdev, void __iomem *regs)
{
	struct perf_evidence *slot;

	if (!regs || !IS_ALIGNED((__force unsigned long)regs, sizeof(u64))) {
		pev_notice(pdev, "the counter block must be mapped, at a multiple of 8 bytes\n");
		return ERR_PTR(-EINVAL);
	}
	mutex_lock(&slots_mutex);
	slot = slot_attach(pdev, regs, NULL);
	mutex_unlock(&slots_mutex);
	return slot;
}
EXPORT_SYMBOL_GPL(perf_evidence_attach);

struct perf_evidence *pev_attach_guarded(struct pev_guard *guard)
{
	struct perf_evidence *slot;

	mutex_lock(&slots_mutex);
	slot = slot_attach(guard->pdev, NULL, guard);
	mutex_unlock(&slots_mutex);
	return slot;
}

void perf_evidence_detach(struct perf_evidence *evidence)
{
	if (IS_ERR_OR_NULL(evidence))
		return;
	mutex_lock(&slots_mutex);
	pev_block_shut_down(evidence->block);
	pev_debugfs_remove(evidence->debugfs);
	pev_cdev_remove(evidence->cdev);
	pev_sysfs_remove(evidence->sysfs);
	pev_pmu_disconnect(evidence->pmu);
	pev_block_put(evidence->block);
	evidence->block = NULL;
	mutex_unlock(&slots_mutex);
}
EXPORT_SYMBOL_GPL(perf_evidence_detach);

void perf_evidence_reset_prepare(struct perf_evidence *evidence)
{
	if (!IS_ERR_OR_NULL(evidence))
		pev_block_pause(evidence->block);
}
EXPORT_SYMBOL_GPL(perf_evidence_reset_prepare);

void perf_evidence_reset_done(struct perf_evidence *evidence)
{
	if (!IS_ERR_OR_NULL(evidence))
		pev_block_resume(evidence->block);
}
EXPORT_SYMBOL_GPL(perf_evidence_reset_done);

int pev_attach_init(void)
{
	int err = pev_pmu_init();

	if (!err)
		pev_debugfs_init();
	return err;
}

void pev_attach_exit(void)
{
	struct perf_evidence *slot, *next;

	list_for_each_entry_safe(slot, next, &slots, node) {
		if (slot->pmu)
			pev_pmu_destroy(slot->pmu);
		kfree(slot);
	}
	pev_debugfs_exit();
	pev_pmu_exit();
}
