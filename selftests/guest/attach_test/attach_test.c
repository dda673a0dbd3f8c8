// SPDX-License-Identifier: GPL-2.0-only
/*
 * Attaches the block of the first reference device without binding to it. So it can ask for a
 * second block beside a driver, and hold a reset open for as long as its parameter "paused" is 1.
 * With "as=ADDRESS" it passes the block off as that function's.
 */
#include <linux/module.h>
#include <linux/pci.h>

#include <perf_evidence_owner.h>

static struct perf_evidence *evidence;
static struct pci_dev *pdev;
static void __iomem *regs;

static char *as;
module_param(as, charp, 0);

static int paused_set(const char *text, const struct kernel_param *param)
{
	if (sysfs_streq(text, "1"))
		perf_evidence_reset_prepare(evidence);
	else
		perf_evidence_reset_done(evidence);
	return 0;
}
module_param_call(paused, paused_set, NULL, NULL, 0200);

static void attach_test_exit(void)
{
	perf_evidence_detach(evidence);
	if (regs)
		pci_iounmap(pdev, regs);
	pci_disable_device(pdev);
	pci_dev_put(pdev);
}

static int __init attach_test_init(void)
{
	struct device *other;
	int err;

	pdev = pci_get_device(PCI_VENDOR_ID_REDHAT_QUMRANET, 0x10f0, NULL);
	err = pdev ? pci_enable_device_mem(pdev) : -ENODEV;
	if (err) {
		pci_dev_put(pdev);
		return err;
	}
	regs = pci_iomap(pdev, 0, 0);
	other = as ? bus_find_device_by_name(&pci_bus_type, NULL, as) : NULL;
	evidence = perf_evidence_attach(other ? to_pci_dev(other) : pdev, regs);
	put_device(other);
	if (IS_ERR(evidence))
		attach_test_exit();
	return PTR_ERR_OR_ZERO(evidence);
}
module_init(attach_test_init);
module_exit(attach_test_exit);

MODULE_DESCRIPTION("Test of attaching a perf_evidence block");
MODULE_LICENSE("GPL");
