// SPDX-License-Identifier: GPL-2.0-only
/*
 * What a DMA driver adds to offer the counter block in its device: the four
 * perf_evidence_*() calls. It has no ids of its own; bind it with driver_override.
 */
#include <linux/module.h>
#include <linux/pci.h>

#include <perf_evidence_owner.h>

#define EXAMPLE_BAR 0
#define EXAMPLE_BLOCK_OFFSET 0
#define EXAMPLE_BAR_BYTES 0x1000

struct example {
	void __iomem *bar;
	struct perf_evidence *evidence;
};

static int example_probe(struct pci_dev *pdev, const struct pci_device_id *id)
{
	struct example *example = devm_kzalloc(&pdev->dev, sizeof(*example), GFP_KERNEL);
	int err;

	if (!example)
		return -ENOMEM;
	if (pci_resource_len(pdev, EXAMPLE_BAR) < EXAMPLE_BAR_BYTES)
		return -ENODEV;
	err = pcim_enable_device(pdev);
	if (err)
		return err;
	err = pcim_iomap_regions(pdev, BIT(EXAMPLE_BAR), KBUILD_MODNAME);
	if (err)
		return err;
	example->bar = pcim_iomap_table(pdev)[EXAMPLE_BAR];
	pci_set_drvdata(pdev, example);
	pci_save_state(pdev);

	/* The device works without its counters, and the other calls accept a failure. */
	example->evidence = perf_evidence_attach(pdev, example->bar + EXAMPLE_BLOCK_OFFSET);
	if (IS_ERR(example->evidence))
		pci_info(pdev, "no counters: %pe\n", example->evidence);
	return 0;
}

static struct perf_evidence *example_evidence(struct pci_dev *pdev)
{
	struct example *example = pci_get_drvdata(pdev);

	return example->evidence;
}

static void example_withdraw(struct pci_dev *pdev)
{
	struct example *example = pci_get_drvdata(pdev);

	perf_evidence_detach(example->evidence);
	example->evidence = NULL;
}

static void example_quiesce(struct pci_dev *pdev)
{
	perf_evidence_reset_prepare(example_evidence(pdev));
}

static void example_revive(struct pci_dev *pdev)
{
	pci_save_state(pdev);
	perf_evidence_reset_done(example_evidence(pdev));
}

static pci_ers_result_t example_error_detected(struct pci_dev *pdev, pci_channel_state_t state)
{
	if (state == pci_channel_io_perm_failure) {
		example_withdraw(pdev);
		return PCI_ERS_RESULT_DISCONNECT;
	}
	if (state == pci_channel_io_normal)
		return PCI_ERS_RESULT_CAN_RECOVER;
	example_quiesce(pdev);
	return PCI_ERS_RESULT_NEED_RESET;
}

static pci_ers_result_t example_slot_reset(struct pci_dev *pdev)
{
	pci_restore_state(pdev);
	return PCI_ERS_RESULT_RECOVERED;
}

static int __maybe_unused example_suspend(struct device *dev)
{
	example_quiesce(to_pci_dev(dev));
	return 0;
}

static int __maybe_unused example_resume(struct device *dev)
{
	example_revive(to_pci_dev(dev));
	return 0;
}

static const struct pci_error_handlers example_error_handlers = {
	.reset_prepare = example_quiesce,
	.reset_done = example_revive,
	.error_detected = example_error_detected,
	.slot_reset = example_slot_reset,
	.resume = example_revive,
};

static SIMPLE_DEV_PM_OPS(example_pm, example_suspend, example_resume);

static struct pci_driver example_driver = {
	.name = KBUILD_MODNAME,
	.probe = example_probe,
	.remove = example_withdraw,
	.err_handler = &example_error_handlers,
	.driver.pm = &example_pm,
};
module_pci_driver(example_driver);

MODULE_DESCRIPTION("Example of a driver that owns a function with a perf_evidence block");
MODULE_LICENSE("GPL");
