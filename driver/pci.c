// SPDX-License-Identifier: GPL-2.0-only
/* The driver for a function that has no other: a thin owner, and the module's entry points. */
#include <linux/module.h>
#include <linux/pci.h>
#include <linux/pm.h>

#include "attach.h"
#include "perf_evidence.h"

#define PCI_DEVICE_ID_REFERENCE 0x10f0

struct pev_window {
	unsigned int bar;
	unsigned long offset;
};

struct pev_function {
	struct perf_evidence *evidence;
	void __iomem *regs;
	unsigned int bar;
};

static struct pev_window default_window;
module_param_named(bar, default_window.bar, uint, 0644);
MODULE_PARM_DESC(bar, "BAR that holds the counter block (default 0)");
module_param_named(offset, default_window.offset, ulong, 0644);
MODULE_PARM_DESC(offset, "Offset of the counter block in that BAR (default 0)");

/* Checks all of @list, and sets @window if an entry names @address. */
static int window_parse(const char *list, const char *address, struct pev_window *window)
{
	while (*list && strcmp(list, "\n")) {
		unsigned int domain, bus, slot, function;
		struct pev_window entry;
		char name[32];
		int used = 0;

		if (sscanf(list, "%x:%x:%x.%u@%u+%li%n", &domain, &bus, &slot, &function,
			   &entry.bar, &entry.offset, &used) != 6 ||
		    !used)
			return -EINVAL;
		snprintf(name, sizeof(name), "%04x:%02x:%02x.%u", domain, bus, slot, function);
		if (!strcmp(name, address))
			*window = entry;
		list += used;
		if (*list == ',')
			list++;
	}
	return 0;
}

static int windows_set(const char *list, const struct kernel_param *param)
{
	struct pev_window unused;

	if (!window_parse(list, "", &unused))
		return param_set_charp(list, param);
	pr_notice("perf_evidence: windows takes ADDRESS@BAR+OFFSET, as in 0000:01:00.0@2+0x4000\n");
	return -EINVAL;
}

static const struct kernel_param_ops windows_ops = {
	.set = windows_set,
	.get = param_get_charp,
	.free = param_free_charp,
};

static char *windows = "";
module_param_cb(windows, &windows_ops, &windows, 0644);
MODULE_PARM_DESC(windows, "BAR and offset by device: 0000:01:00.0@2+0x4000[,...]");

static int window_find(struct pci_dev *pdev, struct pev_window *window)
{
	resource_size_t size;

	kernel_param_lock(THIS_MODULE);
	*window = default_window;
	window_parse(windows, pci_name(pdev), window);
	kernel_param_unlock(THIS_MODULE);

	if (window->bar >= PCI_STD_NUM_BARS ||
	    !(pci_resource_flags(pdev, window->bar) & IORESOURCE_MEM)) {
		pci_err(pdev, "BAR %u is not a memory BAR: set the module parameter bar\n",
			window->bar);
		return -EINVAL;
	}
	size = pci_resource_len(pdev, window->bar);
	if (size < PERF_EVIDENCE_WINDOW_BYTES ||
	    window->offset > size - PERF_EVIDENCE_WINDOW_BYTES) {
		pci_err(pdev,
			"4 KiB at %#lx do not fit in BAR %u: set the module parameter offset\n",
			window->offset, window->bar);
		return -EINVAL;
	}
	return 0;
}

static int pev_pci_probe(struct pci_dev *pdev, const struct pci_device_id *id)
{
	struct pev_function *function = devm_kzalloc(&pdev->dev, sizeof(*function), GFP_KERNEL);
	struct pev_window window;
	int err;

	if (!function)
		return -ENOMEM;
	err = window_find(pdev, &window);
	if (err)
		return err;
	err = pci_enable_device_mem(pdev);
	if (err)
		return err;
	err = pci_request_region(pdev, window.bar, KBUILD_MODNAME);
	if (err)
		goto disable;
	function->bar = window.bar;
	function->regs =
		pci_iomap_range(pdev, window.bar, window.offset, PERF_EVIDENCE_WINDOW_BYTES);
	if (!function->regs) {
		err = -ENOMEM;
		goto release;
	}
	function->evidence = perf_evidence_attach(pdev, function->regs);
	if (IS_ERR(function->evidence)) {
		err = PTR_ERR(function->evidence);
		goto unmap;
	}
	pci_set_drvdata(pdev, function);
	/* For recovery, which resets the link when it is too late to save anything. */
	pci_save_state(pdev);
	return 0;

unmap:
	pci_iounmap(pdev, function->regs);
release:
	pci_release_region(pdev, window.bar);
disable:
	pci_disable_device(pdev);
	return err;
}

static void pev_pci_remove(struct pci_dev *pdev)
{
	struct pev_function *function = pci_get_drvdata(pdev);

	perf_evidence_detach(function->evidence);
	pci_iounmap(pdev, function->regs);
	pci_release_region(pdev, function->bar);
	pci_disable_device(pdev);
}

static void pev_pci_stop(struct pci_dev *pdev)
{
	struct pev_function *function = pci_get_drvdata(pdev);

	perf_evidence_reset_prepare(function->evidence);
}

static void pev_pci_restart(struct pci_dev *pdev)
{
	struct pev_function *function = pci_get_drvdata(pdev);

	/* A reset or a resume has used up the saved state. */
	pci_save_state(pdev);
	perf_evidence_reset_done(function->evidence);
}

static pci_ers_result_t pev_pci_error_detected(struct pci_dev *pdev, pci_channel_state_t state)
{
	struct pev_function *function = pci_get_drvdata(pdev);

	/* Nothing would end the pause, so let open files know. */
	if (state == pci_channel_io_perm_failure) {
		perf_evidence_detach(function->evidence);
		function->evidence = NULL;
		return PCI_ERS_RESULT_DISCONNECT;
	}
	pev_pci_stop(pdev);
	if (state == pci_channel_io_frozen)
		return PCI_ERS_RESULT_NEED_RESET;
	return PCI_ERS_RESULT_CAN_RECOVER;
}

static pci_ers_result_t pev_pci_slot_reset(struct pci_dev *pdev)
{
	pci_restore_state(pdev);
	return PCI_ERS_RESULT_RECOVERED;
}

static const struct pci_error_handlers pev_pci_error_handlers = {
	.error_detected = pev_pci_error_detected,
	.slot_reset = pev_pci_slot_reset,
	.resume = pev_pci_restart,
	.reset_prepare = pev_pci_stop,
	.reset_done = pev_pci_restart,
};

static int pev_pci_suspend(struct device *dev)
{
	pev_pci_stop(to_pci_dev(dev));
	return 0;
}

static int pev_pci_resume(struct device *dev)
{
	pev_pci_restart(to_pci_dev(dev));
	return 0;
}

static DEFINE_SIMPLE_DEV_PM_OPS(pev_pci_pm, pev_pci_suspend, pev_pci_resume);

static const struct pci_device_id pev_pci_ids[] = {
	{ PCI_DEVICE(PCI_VENDOR_ID_REDHAT_QUMRANET, PCI_DEVICE_ID_REFERENCE) }, {}
};
MODULE_DEVICE_TABLE(pci, pev_pci_ids);

static struct pci_driver pev_pci_driver = {
	.name = KBUILD_MODNAME,
	.id_table = pev_pci_ids,
	.probe = pev_pci_probe,
	.remove = pev_pci_remove,
	.shutdown = pev_pci_stop,
	.err_handler = &pev_pci_error_handlers,
	.driver.pm = pm_sleep_ptr(&pev_pci_pm),
};

static int __init pev_init(void)
{
	int err = pev_attach_init();

	if (err)
		return err;
	err = pci_register_driver(&pev_pci_driver);
	if (err)
		pev_attach_exit();
	return err;
}
module_init(pev_init);

static void __exit pev_exit(void)
{
	pci_unregister_driver(&pev_pci_driver);
	pev_attach_exit();
}
module_exit(pev_exit);

MODULE_DESCRIPTION("Throughput counters of a PCIe DMA engine");
MODULE_LICENSE("GPL");
