// SPDX-License-Identifier: GPL-2.0-or-later
#include <string.h>

#include "base/alloc.h"
#include "capture/discovery.h"
#include "cli/command.h"
#include "cli/selection.h"
#include "host/pci_scan.h"
#include "inspect/lspci.h"

static const char *source_name(const char *file)
{
	if (!file)
		return "this machine";
	return strcmp(file, "-") ? file : "standard input";
}

/* On this machine an instrumented device has other names, too. */
static int resolve(const char *name, const char *file, struct address *address, struct error *error)
{
	static struct instruments found;

	if (file || !discovery_is_node_name(name))
		return address_parse(name, address, error);
	if (discovery_select(name, &found, error))
		return -1;
	*address = found.item[0].address;
	return 0;
}

static void keep(struct selection *selection, const struct address *address, bool of_interest)
{
	for (size_t i = 0; i < selection->inventory.count; i++) {
		const struct function *function = &selection->inventory.function[i];

		if ((!address ||
		     (function->has_address && address_equal(function->hop.address, *address))) &&
		    (!of_interest || function_is_of_interest(function)))
			selection->function[selection->count++] = function;
	}
}

static int explain_none(const struct inventory *inventory, const char *file, struct error *error)
{
	size_t conventional = 0;

	for (size_t i = 0; i < inventory->count; i++)
		conventional += inventory->function[i].hop.type == HOP_CONVENTIONAL;
	error_set(error, "%s shows no PCIe device: ", source_name(file));
	if (conventional && conventional == inventory->count)
		TEXT_ADD(error->text, "it has only conventional PCI functions (%zu)", conventional);
	else if (file)
		TEXT_ADD(
			error->text,
			"it holds no PCI Express registers; give it the output of `sudo lspci -vv` or `sudo lspci -xxxx`");
	else
		TEXT_ADD(error->text, "it has no PCI bus");
	if (!file)
		TEXT_ADD(error->text, "; --lspci reads a report from another machine");
	return -1;
}

/* "01:00.0" means domain 0, unless only one other domain has such a function. */
static void guess_domain(const struct inventory *inventory, struct address *address)
{
	uint32_t domain = 0;
	bool several = false;

	for (size_t i = 0; i < inventory->count; i++) {
		const struct function *function = &inventory->function[i];
		struct address other = function->hop.address;

		if (!function->has_address || other.bus != address->bus ||
		    other.devfn != address->devfn)
			continue;
		several |= !other.domain || (domain && domain != other.domain);
		domain = other.domain;
	}
	address->domain = several ? 0 : domain;
}

int selection_load(const char *name, const char *file, struct selection *selection,
		   struct error *error)
{
	struct inventory *inventory = &selection->inventory;
	struct address address;

	*selection = (struct selection){};
	if ((name && resolve(name, file, &address, error)) ||
	    (file ? lspci_read(file, inventory, error) : pci_scan(inventory, error)))
		return -1;
	selection->function = xcalloc(inventory->count + 1, sizeof(void *));
	if (name && strchr(name, ':') && strchr(name, ':') == strrchr(name, ':'))
		guess_domain(inventory, &address);
	keep(selection, name ? &address : NULL, true);
	if (!name)
		return selection->count ? 0 : explain_none(inventory, file, error);
	if (!selection->count)
		keep(selection, &address, false);
	if (!selection->count)
		return error_set(
			error,
			"there is no device %s in %s; `pcie-gate inspect%s%s` lists those that there are",
			address_format(address).text, source_name(file), file ? " --lspci " : "",
			file ?: "");
	if (selection->function[0]->hop.type == HOP_CONVENTIONAL)
		return error_set(error, "%s is not a PCIe device: it is conventional PCI",
				 address_format(address).text);
	return 0;
}

void selection_release(struct selection *selection)
{
	inventory_release(&selection->inventory);
	free(selection->function);
}

static const struct function *only_one(const struct selection *selection,
				       bool (*fits)(const struct function *function))
{
	const struct function *last = NULL;

	for (size_t i = 0; i < selection->count; i++) {
		const struct function *function = selection->function[i];

		if (!fits(function) && selection->count > 1)
			continue;
		if (last && (!last->has_address || !function->has_address ||
			     !address_equal(last->hop.address, function->hop.address)))
			return NULL;
		last = function;
	}
	return last;
}

int selection_inspect_one(const char *name, const char *file, struct selection *selection,
			  struct inspection *inspection, struct error *error)
{
	const struct function *device;

	if (selection_load(name, file, selection, error))
		return -1;
	device = name ? selection->function[selection->count - 1] :
			only_one(selection, function_is_endpoint);
	if (!device)
		device = only_one(selection, function_moves_bulk);
	if (!device)
		return error_set(
			error,
			"%s does not show just one endpoint; choose with --device, from those that `pcie-gate inspect` lists",
			source_name(file));
	if (device->fullest)
		device = device->fullest;
	else if (device->readings > 1)
		command_note("%s is shown %u times; this is for the last",
			     function_label(device).text, device->readings);
	inspection_make(device, inspection);
	return 0;
}
