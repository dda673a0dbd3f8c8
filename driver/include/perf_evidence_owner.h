/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * For a driver that owns a PCI function with a perf_evidence counter block in it.
 * Every call may sleep. The owner keeps them from running at the same time for one
 * block, which the device lock already does for probe, remove, reset and sleep.
 */
#ifndef PERF_EVIDENCE_OWNER_H
#define PERF_EVIDENCE_OWNER_H

#include <linux/compiler_types.h>

struct pci_dev;
struct perf_evidence;

/**
 * perf_evidence_attach() - offer a block through sysfs, /dev, perf and debugfs
 * @pdev: the function, with memory decoding enabled; its driver data is left alone
 * @regs: the block's 4 KiB of registers, aligned to 8 bytes and mapped uncached
 *        until perf_evidence_detach() returns
 *
 * Clears the block's counters. A block that is refused is never written to.
 *
 * Return: a handle, or ERR_PTR() of -ENODEV (no block there), -EPROTONOSUPPORT (an
 * unknown major version), -EEXIST (the function has one attached), -EINVAL or -ENOMEM.
 */
struct perf_evidence *perf_evidence_attach(struct pci_dev *pdev, void __iomem *regs);

/**
 * perf_evidence_detach() - withdraw a block
 * @evidence: the handle. Like the calls below, this one ignores NULL and error
 *            pointers, so an owner can carry on after a failed attach.
 *
 * The registers are not touched after it returns. Files that are still open get ENODEV.
 * The handle must not be used again.
 */
void perf_evidence_detach(struct perf_evidence *evidence);

/**
 * perf_evidence_reset_prepare() - stop all access to the function
 * @evidence: the handle
 *
 * Call it before a reset or a low-power state, and when an error has frozen the link.
 * Do not for a non-fatal error: the kernel may never say that recovery is over.
 * It waits for readers to finish. Calls do not nest.
 */
void perf_evidence_reset_prepare(struct perf_evidence *evidence);

/**
 * perf_evidence_reset_done() - allow access again, in a new epoch
 * @evidence: the handle
 *
 * Call it once config space has been restored.
 */
void perf_evidence_reset_done(struct perf_evidence *evidence);

#endif /* PERF_EVIDENCE_OWNER_H */
