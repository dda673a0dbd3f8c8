// SPDX-License-Identifier: GPL-2.0-only
/*
 * The guard covers the time that the kernel spends on a function. The notifiers here cover what
 * lies between two such times: from an owner's leaving until the next has come, since it may have
 * stopped the clocks; system sleep; and removal.
 */
#include <linux/slab.h>
#include <linux/suspend.h>

#include "attach.h"
#include "beside.h"
#include "core.h"
#include "log.h"

struct pev_neighbour {
	struct list_head node;
	struct pev_guard guard;
	struct perf_evidence *evidence;
	bool owner_left;
};

/* The notifiers take it under the device lock, so nobody waits for that lock under it. */
static DEFINE_MUTEX(neighbours_mutex);
static LIST_HEAD(neighbours);
static bool system_sleeps;

static struct pev_neighbour *neighbour_find(const char *name)
{
	struct pev_neighbour *neighbour;

	list_for_each_entry(neighbour, &neighbours, node)
		if (!strcmp(pci_name(neighbour->guard.pdev), name))
			return neighbour;
	return NULL;
}

static void neighbour_free(struct pev_neighbour *neighbour)
{
	pev_guard_unmap(&neighbour->guard);
	pci_dev_put(neighbour->guard.pdev);
	kfree(neighbour);
}

static int neighbour_add(struct pci_dev *pdev, const struct pev_window *window)
{
	int err = pev_window_check(pdev, window, "lspci -v lists the BARs");
	struct pev_neighbour *neighbour;

	if (err)
		return err;
	neighbour = kzalloc(sizeof(*neighbour), GFP_KERNEL);
	if (!neighbour)
		return -ENOMEM;
	neighbour->guard.pdev = pci_dev_get(pdev);
	neighbour->guard.window = *window;
	neighbour->evidence = pev_attach_guarded(&neighbour->guard);
	err = PTR_ERR_OR_ZERO(neighbour->evidence);
	if (err)
		neighbour_free(neighbour);
	else
		list_add(&neighbour->node, &neighbours);
	return err;
}

static void neighbour_remove(struct pev_neighbour *neighbour)
{
	list_del(&neighbour->node);
	perf_evidence_detach(neighbour->evidence);
	neighbour_free(neighbour);
}

static void neighbour_update(struct pev_neighbour *neighbour)
{
	if (!neighbour->owner_left && !system_sleeps) {
		perf_evidence_reset_done(neighbour->evidence);
		return;
	}
	perf_evidence_reset_prepare(neighbour->evidence);
	/* The next owner may want the BAR with another memory type. */
	pev_guard_unmap(&neighbour->guard);
}

/* A function that is found under the mutex has yet to send BUS_NOTIFY_REMOVED_DEVICE. */
static int attach_try(const char *name, const struct pev_window *window)
{
	struct device *dev;
	int err = -ENODEV;

	mutex_lock(&neighbours_mutex);
	dev = bus_find_device_by_name(&pci_bus_type, NULL, name);
	if (dev)
		err = system_sleeps ? -EBUSY : neighbour_add(to_pci_dev(dev), window);
	else
		pr_notice("perf_evidence %s: no such PCI function: lspci -D lists them\n", name);
	mutex_unlock(&neighbours_mutex);
	put_device(dev);
	return err;
}

static ssize_t attach_store(struct device_driver *driver, const char *text, size_t length)
{
	unsigned long since = jiffies;
	struct pev_address address;
	struct pev_window window;
	int err;

	if (pev_window_parse(text, length, &address, &window)) {
		pr_notice("perf_evidence: attach takes " PEV_WINDOW_SYNTAX "\n");
		return -EINVAL;
	}
	/* udev hears of a binding while the function is still locked. */
	do
		err = attach_try(address.name, &window);
	while (pev_should_retry(&err, since));

	if (err == -EBUSY)
		pr_notice("perf_evidence %s: still being reset, bound or recovered: try again\n",
			  address.name);
	else if (err == -EHOSTDOWN)
		pr_notice(
			"perf_evidence %s: asleep, and left so: attach while it is in use, or load vfio-pci with disable_idle_d3=1\n",
			address.name);
	else if (err == -ENXIO)
		pr_notice(
			"perf_evidence %s: memory decoding is off, and left so: attach once its owner has enabled it\n",
			address.name);
	return err ?: length;
}
static DRIVER_ATTR_WO(attach);

static ssize_t detach_store(struct device_driver *driver, const char *text, size_t length)
{
	struct pev_neighbour *neighbour;
	struct pev_address address;
	int err = 0;

	if (pev_window_parse(text, length, &address, NULL)) {
		pr_notice("perf_evidence: detach takes an address, as in 0000:01:00.0\n");
		return -EINVAL;
	}
	mutex_lock(&neighbours_mutex);
	neighbour = neighbour_find(address.name);
	if (neighbour)
		neighbour_remove(neighbour);
	else
		err = -ENODEV;
	mutex_unlock(&neighbours_mutex);
	if (err)
		pr_notice("perf_evidence %s: not attached through the file attach\n", address.name);
	return err ?: length;
}
static DRIVER_ATTR_WO(detach);

static struct attribute *beside_attrs[] = { &driver_attr_attach.attr, &driver_attr_detach.attr,
					    NULL };
static const struct attribute_group beside_group = { .attrs = beside_attrs };
const struct attribute_group *pev_beside_groups[] = { &beside_group, NULL };

static int bus_event(struct notifier_block *notifier, unsigned long event, void *dev)
{
	bool removed = event == BUS_NOTIFY_DEL_DEVICE || event == BUS_NOTIFY_REMOVED_DEVICE;
	struct pev_neighbour *neighbour;

	if (!removed && event != BUS_NOTIFY_UNBIND_DRIVER && event != BUS_NOTIFY_BOUND_DRIVER)
		return NOTIFY_DONE;
	mutex_lock(&neighbours_mutex);
	neighbour = neighbour_find(dev_name(dev));
	if (neighbour && removed) {
		neighbour_remove(neighbour);
	} else if (neighbour) {
		neighbour->owner_left = event == BUS_NOTIFY_UNBIND_DRIVER;
		neighbour_update(neighbour);
	}
	mutex_unlock(&neighbours_mutex);
	return NOTIFY_OK;
}

static int sleep_event(struct notifier_block *notifier, unsigned long event, void *unused)
{
	struct pev_neighbour *neighbour;

	mutex_lock(&neighbours_mutex);
	system_sleeps = event == PM_SUSPEND_PREPARE || event == PM_HIBERNATION_PREPARE ||
			event == PM_RESTORE_PREPARE;
	list_for_each_entry(neighbour, &neighbours, node)
		neighbour_update(neighbour);
	mutex_unlock(&neighbours_mutex);
	return NOTIFY_OK;
}

static struct notifier_block bus_notifier = { .notifier_call = bus_event };
static struct notifier_block sleep_notifier = { .notifier_call = sleep_event };

int pev_beside_init(void)
{
	int err = bus_register_notifier(&pci_bus_type, &bus_notifier);

	if (err)
		return err;
	err = register_pm_notifier(&sleep_notifier);
	if (err)
		bus_unregister_notifier(&pci_bus_type, &bus_notifier);
	return err;
}

void pev_beside_exit(void)
{
	struct pev_neighbour *neighbour, *next;

	mutex_lock(&neighbours_mutex);
	list_for_each_entry_safe(neighbour, next, &neighbours, node)
		neighbour_remove(neighbour);
	mutex_unlock(&neighbours_mutex);
	unregister_pm_notifier(&sleep_notifier);
	bus_unregister_notifier(&pci_bus_type, &bus_notifier);
}
