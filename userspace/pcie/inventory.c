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
	       (type == HOP_UNKNOWN && !function->secondary_bus &&
		function->hop.identity.role != ROLE_BRIDGE);
}

bool function_moves_bulk(const struct function *function)
{
	const struct hop *hop = &function->hop;

	return function_is_endpoint(function) && hop_has_link(hop) &&
	       hop->identity.role != ROLE_MINOR && !(hop->identity.traits & TRAIT_PARAVIRTUAL);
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

const struct function *function_root_port(const struct function *function)
{
	while (function->parent && function->parent->hop.type != HOP_ROOT_PORT)
		function = function->parent;
	return function->parent;
}

unsigned int function_tags_at_least(const struct function *function)
{
	const struct function *root = function_root_port(function);
	struct hop usable = function->hop;

	if (root && (root->hop.can_complete_fourteen_bit == STATE_OFF ||
		     root->hop.can_complete_ten_bit == STATE_OFF))
		usable.fourteen_bit_tags = STATE_OFF;
	if (root && root->hop.can_complete_ten_bit == STATE_OFF)
		usable.ten_bit_tags = STATE_OFF;
	return hop_tag_limit(&usable);
}

unsigned int function_tag_limit(const struct function *function)
{
	const struct hop *hop = &function->hop;

	if (hop->ten_bit_tags == STATE_UNKNOWN && hop->fourteen_bit_tags != STATE_ON)
		return 0;
	return function_tags_at_least(function);
}

struct formatted format_link_errors(unsigned int link_errors)
{
	static const char *const names[LINK_ERROR_COUNT] = { "RxErr", "BadTLP", "BadDLLP",
							     "Rollover", "Timeout" };
	struct formatted out = {};

	for (enum link_error error = 0; error < LINK_ERROR_COUNT; error++)
		if (link_errors & BIT(error))
			TEXT_JOIN(out.text, " ", "%s", names[error]);
	return out;
}

void function_path(const struct function *function, struct path *path)
{
	for (path->count = 0; function && path->count < ARRAY_SIZE(path->hop);
	     function = function->parent)
		path->hop[path->count++] = function->hop;
}
