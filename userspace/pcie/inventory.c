// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>

#include "base/alloc.h"
#include "pcie/inventory.h"

int inventory_add(struct inventory *inventory, const struct function *function, struct error *error)
{
	size_t count = inventory->count;

	if (count == INVENTORY_MAX_FUNCTIONS)
		return error_set(
			error,
			"there are more functions than the limit of %d; give a part at a time",
			INVENTORY_MAX_FUNCTIONS);
	if (!(count & (count - 1)))
		inventory->function = must_have(
			reallocarray(inventory->function, 2 * count ?: 1, sizeof(*function)));
	inventory->function[inventory->count++] = *function;
	return 0;
}

void inventory_release(struct inventory *inventory)
{
	free(inventory->function);
	*inventory = (struct inventory){};
}

bool function_is_of_interest(const struct function *function)
{
	return function->is_express || function->gap;
}

bool function_is_endpoint(const struct function *function)
{
	enum hop_type type = function->hop.type;

	return type == HOP_ENDPOINT || type == HOP_LEGACY_ENDPOINT || type == HOP_INTEGRATED ||
	       (type == HOP_UNKNOWN && !function->secondary_bus);
}

struct formatted function_label(const struct function *function)
{
	struct formatted out = {};

	if (function->has_address)
		TEXT_SET(out.text, "%s", address_format(function->hop.address).text);
	else
		TEXT_SET(out.text, "the device at line %" PRIu64, function->line);
	return out;
}

unsigned int function_tag_limit(const struct function *function)
{
	return function->hop.ten_bit_tags == STATE_UNKNOWN ? 0 : hop_tag_limit(&function->hop);
}
