// SPDX-License-Identifier: GPL-2.0-or-later
#include <errno.h>
#include <libudev.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "capture/discovery.h"

#define DRIVER "perf_evidence"

static bool exists(const char *subsystem, const char *name)
{
	struct udev *udev = udev_new();
	struct udev_device *device = udev_device_new_from_subsystem_sysname(udev, subsystem, name);
	bool found = device;

	udev_device_unref(device);
	udev_unref(udev);
	return found;
}

double discovery_read_number(const struct instrument *instrument, const char *attribute)
{
	struct udev *udev = udev_new();
	struct udev_device *device =
		udev_device_new_from_subsystem_sysname(udev, "pci",
						       address_format(instrument->address).text);
	char name[80], *end;
	const char *text =
		device ? udev_device_get_sysattr_value(device,
						       TEXT_SET(name, DRIVER "/%s", attribute)) :
			 NULL;
	double number = strtod(text ?: "", &end);

	if (end == text || !text)
		number = NAN;
	udev_device_unref(device);
	udev_unref(udev);
	return number;
}

static void add_instrument(const char *syspath, struct instruments *found)
{
	struct instrument instrument;
	struct error ignored;
	double index;

	if (found->count == DISCOVERY_MAX_DEVICES ||
	    address_parse(basename(syspath), &instrument.address, &ignored))
		return;
	/* It may have gone since the scan. */
	index = discovery_read_number(&instrument, "index");
	if (isnan(index))
		return;
	instrument.index = (unsigned int)index;
	found->item[found->count++] = instrument;
}

int discovery_list(struct instruments *found, struct error *error)
{
	struct udev *udev = udev_new();
	struct udev_enumerate *scan = udev ? udev_enumerate_new(udev) : NULL;
	int status = scan ? udev_enumerate_add_match_subsystem(scan, "pci") : -ENOMEM;

	if (status >= 0)
		status = udev_enumerate_add_match_sysattr(scan, DRIVER "/index", NULL);
	if (status >= 0)
		status = udev_enumerate_scan_devices(scan);
	found->count = 0;
	for (struct udev_list_entry *entry = status < 0 ? NULL :
							  udev_enumerate_get_list_entry(scan);
	     entry; entry = udev_list_entry_get_next(entry))
		add_instrument(udev_list_entry_get_name(entry), found);
	udev_enumerate_unref(scan);
	udev_unref(udev);
	if (status < 0)
		return error_set(error, "cannot list the PCI devices: %s; is /sys mounted?",
				 strerror(-status));
	return 0;
}

static int explain_absence(const char *what, struct error *error)
{
	if (!exists("module", DRIVER))
		return error_set(
			error,
			"%s: the perf_evidence module is not loaded; run `modprobe perf_evidence` as root. Beside the card's own driver, then run `echo ADDRESS@BAR+OFFSET >/sys/bus/pci/drivers/perf_evidence/attach`. With no counter block, try `pcie-gate inspect`, or `make demo` for a simulated device",
			what);
	return error_set(
		error,
		"%s: the perf_evidence module is loaded but has not attached. Beside the card's own driver, run `echo ADDRESS@BAR+OFFSET >/sys/bus/pci/drivers/perf_evidence/attach` as root; bind a card with no driver by new_id or driver_override. See dmesg for a refusal. With no counter block, try `pcie-gate inspect`",
		what);
}

bool discovery_is_node_name(const char *name)
{
	return !strncmp(basename(name), DRIVER, strlen(DRIVER));
}

static int keep_named(const char *name, struct instruments *found, struct error *error)
{
	bool by_node = discovery_is_node_name(name);
	struct address address = {};
	char text[128];

	if (!by_node && address_parse(name, &address, error))
		return -1;
	for (unsigned int i = 0; i < found->count; i++) {
		TEXT_SET(text, DRIVER "%u", found->item[i].index);
		if (by_node ? strcmp(basename(name), text) :
			      !address_equal(address, found->item[i].address))
			continue;
		found->item[0] = found->item[i];
		found->count = 1;
		return 0;
	}
	if (by_node || !exists("pci", address_format(address).text))
		return error_set(
			error, "there is no device %.80s; `pcie-gate` lists the instrumented ones",
			name);
	return explain_absence(TEXT_SET(text, "%.40s is not an instrumented device", name), error);
}

int discovery_select(const char *name, struct instruments *found, struct error *error)
{
	if (discovery_list(found, error))
		return -1;
	if (name)
		return keep_named(name, found, error);
	return found->count ? 0 : explain_absence("no instrumented device", error);
}
