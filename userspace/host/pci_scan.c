// SPDX-License-Identifier: GPL-2.0-or-later
#include <err.h>
#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "host/config_space.h"
#include "host/pci_scan.h"
#include "host/sysfs.h"

#define SYSFS_DEVICES HOST_SYSFS "/bus/pci/devices"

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

/*
 * Linux tells anyone the link of a PCI Express function. A bridge's is of no use
 * without its type, which says whether that link lies above or below it.
 */
static void ask_sysfs(const char *sysfs, struct function *function)
{
	char folder[PATH_MAX];

	TEXT_SET(folder, "%s/bus/pci/devices/%s", sysfs,
		 address_format(function->hop.address).text);
	if (!*sysfs_read(folder, "max_link_width").text) {
		function->hop.type = HOP_CONVENTIONAL;
		function->gap = GAP_NONE;
	} else if (!function->secondary_bus) {
		function->is_express = true;
		function->hop.link = sysfs_read_link(folder, "current");
		function->hop.max_link = sysfs_read_link(folder, "max");
	}
}

static struct function read_function(const char *sysfs, struct pci_dev *device)
{
	struct function function = { .origin = ORIGIN_LIVE, .has_address = true };

	config_decode_device(device, &function);
	function.hop.address =
		(struct address){ device->domain, device->bus, device->dev << 3 | device->func };
	if (function.gap == GAP_NEEDS_ROOT && !function.is_express)
		ask_sysfs(sysfs, &function);
	return function;
}

static struct pci_access *open_bus(const char *sysfs)
{
	struct pci_access *bus = pci_alloc();
	char folder[PATH_MAX];

	/* Left to choose, libpci may fall back on I/O ports, which it would write to. */
	bus->method = PCI_ACCESS_SYS_BUS_PCI;
	bus->error = give_up;
	bus->warning = keep_quiet;
	pci_set_param(bus, "sysfs.path", TEXT_SET(folder, "%s/bus/pci", sysfs));
	pci_init(bus);
	return bus;
}

static int add_device(struct pci_access *access, struct pci_dev *device,
		      struct inventory *inventory, struct error *error)
{
	struct function function = read_function(HOST_SYSFS, device);
	char name[256], *found;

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
	bus = open_bus(HOST_SYSFS);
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

void pci_scan_some(const char *sysfs, const struct address *addresses, unsigned int count,
		   struct inventory *inventory)
{
	struct pci_access *bus;
	struct error unreachable;

	if (!count)
		return;
	bus = open_bus(sysfs);
	for (const struct address *at = addresses; at < addresses + count; at++) {
		struct pci_dev *device =
			pci_get_dev(bus, (int)at->domain, at->bus, at->devfn >> 3, at->devfn & 7);
		struct function function = read_function(sysfs, device);

		inventory_add(inventory, &function, &unreachable);
		pci_free_dev(device);
	}
	pci_cleanup(bus);
	inventory_connect(inventory);
}
