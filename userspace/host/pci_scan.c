// SPDX-License-Identifier: GPL-2.0-or-later
#include <err.h>
#include <errno.h>
#include <libudev.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "host/config_space.h"
#include "host/pci_scan.h"

#define SYSFS_DEVICES "/sys/bus/pci/devices"

/* libpci cannot return from an error. */
static __printf(1, 2) __attribute__((__noreturn__)) void give_up(char *format, ...)
{
	va_list args;

	va_start(args, format);
	vwarnx(format, args);
	va_end(args);
	exit(2);
}

static __printf(1, 2) void keep_quiet(char *format, ...)
{
	(void)format;
}

static struct link link_attributes(struct udev_device *device, const char *speed, const char *width)
{
	unsigned long lanes = strtoul(udev_device_get_sysattr_value(device, width) ?: "", NULL, 10);
	double gts = strtod(udev_device_get_sysattr_value(device, speed) ?: "", NULL);

	if (lanes > 32 || !link_width_is_valid(lanes))
		return (struct link){};
	return (struct link){ .generation = link_generation_at(gts), .width = lanes };
}

/*
 * Linux tells anyone the link of a PCI Express function. A bridge's is of no use
 * without its type, which says whether that link lies above or below it.
 */
static void ask_sysfs(struct function *function)
{
	struct udev *udev = udev_new();
	struct udev_device *device =
		udev_device_new_from_subsystem_sysname(udev, "pci",
						       address_format(function->hop.address).text);

	if (device && !udev_device_get_sysattr_value(device, "max_link_width")) {
		function->hop.type = HOP_CONVENTIONAL;
		function->gap = GAP_NONE;
	} else if (device && !function->secondary_bus) {
		function->is_express = true;
		function->hop.link =
			link_attributes(device, "current_link_speed", "current_link_width");
		function->hop.max_link =
			link_attributes(device, "max_link_speed", "max_link_width");
	}
	udev_device_unref(device);
	udev_unref(udev);
}

static int add_device(struct pci_access *access, struct pci_dev *device,
		      struct inventory *inventory, struct error *error)
{
	struct function function = { .origin = ORIGIN_LIVE, .has_address = true };
	char name[256], *found;

	config_decode_device(device, &function);
	function.hop.address =
		(struct address){ device->domain, device->bus, device->dev << 3 | device->func };
	if (function.gap == GAP_NEEDS_ROOT && !function.is_express)
		ask_sysfs(&function);
	pci_fill_info(device, PCI_FILL_IDENT);
	found = pci_lookup_name(access, name, sizeof(name), PCI_LOOKUP_VENDOR | PCI_LOOKUP_DEVICE,
				device->vendor_id, device->device_id);
	text_set_printable(function.name, sizeof(function.name), found ?: "");
	return inventory_add(inventory, &function, error);
}

static int compare_addresses(const void *left, const void *right)
{
	struct address a = ((const struct function *)left)->hop.address;
	struct address b = ((const struct function *)right)->hop.address;

	if (a.domain != b.domain)
		return a.domain < b.domain ? -1 : 1;
	return (a.bus << 8 | a.devfn) - (b.bus << 8 | b.devfn);
}

int pci_scan(struct inventory *inventory, struct error *error)
{
	struct pci_access *bus;
	int status = 0;

	if (access(SYSFS_DEVICES, R_OK))
		return error_set(error,
				 "cannot read " SYSFS_DEVICES
				 ": %s; mount /sys, or give the output of lspci with --lspci",
				 strerror(errno));
	bus = pci_alloc();
	/* Left to choose, libpci may fall back on I/O ports, which it would write to. */
	bus->method = PCI_ACCESS_SYS_BUS_PCI;
	bus->error = give_up;
	bus->warning = keep_quiet;
	pci_init(bus);
	pci_scan_bus(bus);
	for (struct pci_dev *device = bus->devices; device && !status; device = device->next)
		status = add_device(bus, device, inventory, error);
	pci_cleanup(bus);
	if (inventory->count)
		qsort(inventory->function, inventory->count, sizeof(*inventory->function),
		      compare_addresses);
	if (!status)
		inventory_connect(inventory);
	return status;
}
