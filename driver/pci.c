// SPDX-License-Identifier: GPL-2.0-only
/* The driver for a function that has no other: a thin owner, and the module's entry points. */
#include <linux/module.h>
#include <linux/pci.h>
#include <linux/pm.h>

#include "attach.h"
#include "beside.h"
#include "compat.h"
#include "window.h"

#define PCI_DEVICE_ID_REFERENCE 0x10f0

struct pev_function {
	struct perf_evidence *evidence;
	void __iomem *regs;
	bool stopped;
};

static struct pev_window default_window;
module_param_named(bar, default_window.bar, uint, 0644);
MODULE_PARM_DESC(bar, "BAR that holds the counter block (default 0)");
module_param_named(offset, default_window.offset, ulong, 0644);
MODULE_PARM_DESC(offset, "Offset of the counter block in that BAR (default 0)");

/* Checks all of @list, and sets @window if an entry has the address @name. */
static int windows_parse(const char *list, const char *name, struct pev_window *window)
{
	while (*list && strcmp(list, "\n")) {
		size_t length = strcspn(list, ",");
		struct pev_address address;
		struct pev_window entry;

		if (pev_window_parse(list, length, &address, &entry))
			return -EINVAL;
		if (!strcmp(address.name, name))
			*window = entry;
		list += length;
		if (*list == ',')
			list++;
	}
	return 0;
}

static int windows_set(const char *list, const struct kernel_param *param)
{
	struct pev_window unused;

	if (!windows_parse(list, "", &unused))
		return param_set_charp(list, param);
	pr_notice("perf_evidence: windows takes " PEV_WINDOW_SYNTAX "\n");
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
	kernel_param_lock(THIS_MODULE);
	*window = default_window;
	windows_parse(windows, pci_name(pdev), window);
	kernel_param_unlock(THIS_MODULE);
	return pev_window_check(pdev, window, "set the module parameters bar and offset");
}

/*
 * We never set Bus Master, so if it is on, a program's DMA depends on it. pci_disable_device()
 * would clear it, and setting it again would come too late for a request on its way.
 */
static void function_disable(struct pci_dev *pdev)
{
	u16 command;

	if (!pci_read_config_word(pdev, PCI_COMMAND, &command) && !PCI_POSSIBLE_ERROR(command) &&
	    (command & PCI_COMMAND_MASTER))
		atomic_dec(&pdev->enable_cnt);
	else
		pci_disable_device(pdev);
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
	function->regs = pev_window_map(pdev, &window);
	if (!function->regs) {
		err = -ENOMEM;
		goto disable;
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
disable:
	function_disable(pdev);
	return err;
}

static void pev_pci_remove(struct pci_dev *pdev)
{
	struct pev_function *function = pci_get_drvdata(pdev);

	perf_evidence_detach(function->evidence);
	pci_iounmap(pdev, function->regs);
	function_disable(pdev);
}

static void pev_pci_stop(struct pci_dev *pdev)
{
	struct pev_function *function = pci_get_drvdata(pdev);

	function->stopped = true;
	perf_evidence_reset_prepare(function->evidence);
}

static void pev_pci_restart(struct pci_dev *pdev)
{
	struct pev_function *function = pci_get_drvdata(pdev);

	/* A reset or a resume has used up the saved state. */
	pci_save_state(pdev);
	perf_evidence_reset_done(function->evidence);
	function->stopped = false;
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
	if (state == pci_channel_io_frozen) {
		pev_pci_stop(pdev);
		return PCI_ERS_RESULT_NEED_RESET;
	}
	/*
	 * The link still works, so go on at once, in a new epoch. No further call comes if another
	 * function below the same port has no driver, or one with no error handlers.
	 */
	pev_pci_restart(pdev);
	return PCI_ERS_RESULT_CAN_RECOVER;
}

static pci_ers_result_t pev_pci_slot_reset(struct pci_dev *pdev)
{
	pci_restore_state(pdev);
	return PCI_ERS_RESULT_RECOVERED;
}

static void pev_pci_recovered(struct pci_dev *pdev)
{
	struct pev_function *function = pci_get_drvdata(pdev);

	if (function->stopped)
		pev_pci_restart(pdev);
	else
		pci_save_state(pdev);
}

static const struct pci_error_handlers pev_pci_error_handlers = {
	.error_detected = pev_pci_error_detected,
	.slot_reset = pev_pci_slot_reset,
	.resume = pev_pci_recovered,
	.reset_prepare = pev_pci_stop,
	.reset_done = pev_pci_restart,
};

static int __maybe_unused pev_pci_suspend(struct device *dev)
{
	pev_pci_stop(to_pci_dev(dev));
	return 0;
}

static int __maybe_unused pev_pci_resume(struct device *dev)
{
	pev_pci_restart(to_pci_dev(dev));
	return 0;
}

static SIMPLE_DEV_PM_OPS(pev_pci_pm, pev_pci_suspend, pev_pci_resume);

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
	.groups = pev_beside_groups,
	.driver.pm = &pev_pci_pm,
	/* We do no DMA, so VFIO may have the other functions of the IOMMU group. */
	PEV_DRIVER_MANAGED_DMA
};

static int __init pev_init(void)
{
	int err = pev_attach_init();

	if (err)
		return err;
	err = pev_beside_init();
	if (err)
		goto exit_attach;
	err = pci_register_driver(&pev_pci_driver);
	if (!err)
		return 0;
	pev_beside_exit();
exit_attach:
	pev_attach_exit();
	return err;
}
module_init(pev_init);

static void __exit pev_exit(void)
{
	pci_unregister_driver(&pev_pci_driver);
	pev_beside_exit();
	pev_attach_exit();
}
module_exit(pev_exit);

MODULE_DESCRIPTION("Throughput counters of a PCIe DMA engine");
MODULE_LICENSE("GPL");
