/* SPDX-License-Identifier: GPL-2.0-only */
/* pci_notice() would sign a message with the name of the driver that owns the function. */
#ifndef PEV_LOG_H
#define PEV_LOG_H

#include <linux/pci.h>
#include <linux/printk.h>

#define pev_notice(pdev, format, ...) \
	pr_notice(KBUILD_MODNAME " %s: " format, pci_name(pdev), ##__VA_ARGS__)
#define pev_info(pdev, format, ...) \
	pr_info(KBUILD_MODNAME " %s: " format, pci_name(pdev), ##__VA_ARGS__)

#endif /* PEV_LOG_H */
