// SPDX-License-Identifier: GPL-2.0-only
#include <linux/kernel.h>
#include <linux/pm_runtime.h>

#include "compat.h"
#include "guard.h"
#include "perf_evidence.h"

/* Resetting a physical function takes its virtual ones down without locking them. */
static bool function_trylock(struct pci_dev *pdev)
{
	if (!device_trylock(&pdev->dev))
		return false;
	if (!pdev->is_virtfn || device_trylock(&pci_physfn(pdev)->dev))
		return true;
	device_unlock(&pdev->dev);
	return false;
}

static void function_unlock(struct pci_dev *pdev)
{
	if (pdev->is_virtfn)
		device_unlock(&pci_physfn(pdev)->dev);
	device_unlock(&pdev->dev);
}

static int function_check_state(struct pci_dev *pdev)
{
	pci_channel_state_t state = READ_ONCE(pdev->error_state);

	if (state == pci_channel_io_perm_failure || system_state > SYSTEM_RUNNING)
		return -ENODEV;
	if (state == pci_channel_io_frozen || pdev->block_cfg_access)
		return -EBUSY;
	return pdev->current_state == PCI_D3cold ? -EHOSTDOWN : 0;
}

/* Returns the register, or -ENODEV. */
static int config_word(struct pci_dev *pdev, int where)
{
	u16 value;

	if (pci_read_config_word(pdev, where, &value) || PCI_POSSIBLE_ERROR(value))
		return -ENODEV;
	return value;
}

/* Asks the function and not the kernel's record of it, which a program can bypass. */
static int function_check_decoding(struct pci_dev *pdev)
{
	int power = pdev->pm_cap ? config_word(pdev, pdev->pm_cap + PCI_PM_CTRL) : 0;
	int where = PCI_COMMAND, enable = PCI_COMMAND_MEMORY, control;

	if (power < 0)
		return power;
	if (power & PCI_PM_CTRL_STATE_MASK)
		return -EHOSTDOWN;
	/* One bit of the physical function serves all its virtual ones. */
	if (pdev->is_virtfn) {
		where = pci_find_ext_capability(pci_physfn(pdev), PCI_EXT_CAP_ID_SRIOV);
		if (!where)
			return -ENODEV;
		where += PCI_SRIOV_CTRL;
		enable = PCI_SRIOV_CTRL_MSE;
	}
	control = config_word(pci_physfn(pdev), where);
	if (control < 0)
		return control;
	return control & enable ? 0 : -ENXIO;
}

void pev_guard_unmap(struct pev_guard *guard)
{
	if (guard->regs)
		pci_iounmap(guard->pdev, guard->regs);
	guard->regs = NULL;
}

static int guard_map(struct pev_guard *guard)
{
	struct resource *bar = &guard->pdev->resource[guard->window.bar];

	if ((bar->flags & IORESOURCE_UNSET) ||
	    resource_size(bar) < guard->window.offset + PERF_EVIDENCE_WINDOW_BYTES)
		return -ENXIO;
	if (guard->regs && guard->mapped_start == bar->start)
		return 0;
	pev_guard_unmap(guard);
	guard->mapped_start = bar->start;
	guard->regs = pev_window_map(guard->pdev, &guard->window);
	return guard->regs ? 0 : -ENOMEM;
}

int pev_guard_enter(struct pev_guard *guard, enum pev_access access)
{
	struct pci_dev *pdev = guard->pdev;
	int active, err;

	if (access == PEV_REGISTERS && !function_trylock(pdev))
		return -EBUSY;
	/* An error means that runtime PM is off, so that it will not suspend the function. */
	active = pev_pm_runtime_get_if_active(&pdev->dev);
	guard->holds_power = active > 0;
	guard->access = access;

	err = active ? function_check_state(pdev) : -EHOSTDOWN;
	if (!err && access == PEV_REGISTERS)
		err = function_check_decoding(pdev) ?: guard_map(guard);
	if (err)
		pev_guard_leave(guard);
	return err;
}

void pev_guard_leave(struct pev_guard *guard)
{
	if (guard->holds_power)
		pm_runtime_put(&guard->pdev->dev);
	if (guard->access == PEV_REGISTERS)
		function_unlock(guard->pdev);
}
