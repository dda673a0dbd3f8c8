// SPDX-License-Identifier: GPL-2.0-only
/*
 * Keeps the guest's virtio devices out of a test suspend (pm_test=devices).
 *
 * Resuming resets a virtio device, and the 9p transport never sets its queue up again, so
 * the guest would hang at its next use of the root file system.
 */

#include <linux/module.h>
#include <linux/pci.h>

static int __init awake_init(void)
{
	struct pci_dev *pdev = NULL;

	/* The simulated device has the same vendor, and an ID above those of virtio. */
	while ((pdev = pci_get_device(PCI_VENDOR_ID_REDHAT_QUMRANET, PCI_ANY_ID, pdev)))
		if (pdev->device < 0x1080)
			dev_pm_syscore_device(&pdev->dev, true);
	return 0;
}
module_init(awake_init);

MODULE_DESCRIPTION("Keep the test guest's virtio devices awake");
MODULE_LICENSE("GPL");
