// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdlib.h>
#include <string.h>

#include "pcie/address.h"

/* Takes 1 to @digits hex digits and then @end from *@text. */
static bool take_hex(const char **text, size_t digits, char end, unsigned long *value)
{
	size_t length = strspn(*text, "0123456789abcdefABCDEF");

	if (!length || length > digits || (*text)[length] != end)
		return false;
	*value = strtoul(*text, NULL, 16);
	*text += length + 1;
	return true;
}

int address_parse(const char *text, struct address *address, struct error *error)
{
	bool has_domain = strchr(text, ':') != strrchr(text, ':');
	unsigned long domain = 0, bus, slot, function;
	const char *rest = text;

	if ((has_domain && !take_hex(&rest, 8, ':', &domain)) || !take_hex(&rest, 2, ':', &bus) ||
	    !take_hex(&rest, 2, '.', &slot) || !take_hex(&rest, 1, '\0', &function) || slot > 31 ||
	    function > 7)
		return error_set(error, "\"%.60s\" is not a PCI address; write it as 0000:01:00.0",
				 text);
	*address = (struct address){ domain, bus, slot << 3 | function };
	return 0;
}

struct address_text address_format(struct address address)
{
	struct address_text out = {};

	TEXT_SET(out.text, "%04x:%02x:%02x.%x", address.domain, address.bus, address.devfn >> 3,
		 address.devfn & 7);
	return out;
}
