// SPDX-License-Identifier: GPL-2.0-only
#include <linux/string.h>

#include "log.h"
#include "perf_evidence.h"
#include "window.h"

#define TEXT_MAX 63

/* Takes the number before @separator, or before the end if that is "". */
static bool field_take(char **text, const char *separator, unsigned int base, unsigned int *value)
{
	const char *field = strsep(text, separator);

	return field && !kstrtouint(field, base, value);
}

int pev_window_parse(const char *text, size_t length, struct pev_address *address,
		     struct pev_window *window)
{
	unsigned int domain, bus, slot, function;
	char copy[TEXT_MAX + 1] = {}, *rest;

	if (length > TEXT_MAX || memchr(text, 0, length))
		return -EINVAL;
	rest = strim(memcpy(copy, text, length));
	if (!field_take(&rest, ":", 16, &domain) || !field_take(&rest, ":", 16, &bus) ||
	    !field_take(&rest, ".", 16, &slot) ||
	    !field_take(&rest, window ? "@" : "", 10, &function))
		return -EINVAL;
	if (bus > U8_MAX || slot > PCI_SLOT(U8_MAX) || function > PCI_FUNC(U8_MAX))
		return -EINVAL;
	snprintf(address->name, sizeof(address->name), "%04x:%02x:%02x.%u", domain, bus, slot,
		 function);
	if (!window)
		return 0;
	if (!field_take(&rest, "+", 10, &window->bar) || !rest ||
	    kstrtoul(rest, 0, &window->offset))
		return -EINVAL;
	return 0;
}

int pev_window_check(struct pci_dev *pdev, const struct pev_window *window, const char *advice)
{
	resource_size_t size;

	if (window->bar >= PCI_STD_NUM_BARS ||
	    !(pci_resource_flags(pdev, window->bar) & IORESOURCE_MEM)) {
		pev_notice(pdev, "BAR %u is not a memory BAR: %s\n", window->bar, advice);
		return -EINVAL;
	}
	if (pci_resource_flags(pdev, window->bar) & IORESOURCE_UNSET) {
		pev_notice(pdev, "BAR %u has been given no address\n", window->bar);
		return -EINVAL;
	}
	size = pci_resource_len(pdev, window->bar);
	if (size < PERF_EVIDENCE_WINDOW_BYTES ||
	    window->offset > size - PERF_EVIDENCE_WINDOW_BYTES) {
		pev_notice(pdev, "4 KiB at %#lx do not fit in BAR %u: %s\n", window->offset,
			   window->bar, advice);
		return -EINVAL;
	}
	if (!IS_ALIGNED(window->offset, sizeof(u64))) {
		pev_notice(pdev, "offset %#lx is not a multiple of 8 bytes: %s\n", window->offset,
			   advice);
		return -EINVAL;
	}
	return 0;
}

void __iomem *pev_window_map(struct pci_dev *pdev, const struct pev_window *window)
{
	return pci_iomap_range(pdev, window->bar, window->offset, PERF_EVIDENCE_WINDOW_BYTES);
}
