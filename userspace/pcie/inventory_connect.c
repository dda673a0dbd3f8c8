// SPDX-License-Identifier: GPL-2.0-or-later

#include "base/alloc.h"
#include "pcie/inventory.h"

/* A device has at most this many physical functions, and they precede its virtual ones. */
#define MAX_PHYSICAL_FUNCTIONS 256
/* In place of reading_of(), for functions whose readings all agree. */
#define ANY_READING UINT64_MAX

struct entry {
	uint64_t place; /* an address, or the bus behind a bridge */
	uint64_t order;
	struct function *function;
};

static int compare_entries(const void *left, const void *right)
{
	const struct entry *a = left, *b = right;

	if (a->place != b->place)
		return a->place < b->place ? -1 : 1;
	return (a->order > b->order) - (a->order < b->order);
}

static uint64_t place_at(uint32_t domain, unsigned int bus, unsigned int devfn)
{
	return (uint64_t)domain << 32 | bus << 8 | devfn;
}

static uint64_t place_of(const struct function *function)
{
	struct address address = function->hop.address;

	return place_at(address.domain, address.bus, address.devfn);
}

static uint64_t reading_of(const struct function *function)
{
	return (uint64_t)function->readings << 32 | function->reading;
}

/* A line of a plain listing names a function, but is no reading of it. */
static size_t sort_by_address(struct inventory *inventory, struct entry *entries)
{
	size_t count = 0;

	for (size_t i = 0; i < inventory->count; i++) {
		struct function *function = &inventory->function[i];

		if (function->has_address && (function_is_of_interest(function) ||
					      function->secondary_bus || function->hop.type))
			entries[count++] = (struct entry){ place_of(function), i, function };
	}
	qsort(entries, count, sizeof(*entries), compare_entries);
	return count;
}

/* Where lspci shows a function too, the kernel's older line only fills a gap. */
static void fold_kernel_lines(const struct entry *entries, size_t count)
{
	struct function *shown = NULL;

	for (size_t i = 0; i < count; i++)
		if (entries[i].function->origin != ORIGIN_KERNEL)
			shown = entries[i].function;
	for (size_t i = 0; shown && i < count; i++) {
		struct function *line = entries[i].function;

		if (line->origin != ORIGIN_KERNEL)
			continue;
		shown->logged = line->logged;
		if (!shown->hop.max_link.width)
			shown->hop.max_link = line->hop.max_link;
		line->is_express = false;
	}
}

/* How many values @a states, or -1 if @b states another for one of them. */
static int count_agreeing(const struct function *a, const struct function *b)
{
#define VALUES(f)                                                                                  \
	{                                                                                          \
		(f)->secondary_bus, (f)->hop.type, (f)->hop.link.generation, (f)->hop.link.width,  \
			(f)->hop.max_link.generation, (f)->hop.max_link.width, (f)->hop.mps_bytes, \
			(f)->hop.max_mps_bytes, (f)->hop.mrrs_bytes, (f)->hop.extended_tags,       \
			(f)->hop.ten_bit_tags, (f)->hop.aspm, (f)->hop.relaxed_ordering            \
	}
	const unsigned int ours[] = VALUES(a), theirs[] = VALUES(b);
	int count = 0;

	for (size_t i = 0; i < ARRAY_SIZE(ours); i++) {
		if (ours[i] && theirs[i] && ours[i] != theirs[i])
			return -1;
		count += !!ours[i];
	}
	return count;
}

static bool is_reading(const struct function *function)
{
	return function->origin != ORIGIN_KERNEL || function->is_express;
}

/* Of one address. */
static void number_readings(const struct entry *entries, size_t count)
{
	const struct function *fullest = NULL;
	unsigned int readings = 0;
	bool agree = true;

	for (size_t i = 0; i < count; i++) {
		struct function *function = entries[i].function;

		if (!is_reading(function))
			continue;
		function->reading = ++readings;
		if (!fullest ||
		    count_agreeing(function, function) > count_agreeing(fullest, fullest))
			fullest = function;
	}
	for (size_t i = 0; i < count; i++)
		agree &= !is_reading(entries[i].function) ||
			 count_agreeing(entries[i].function, fullest) >= 0;
	for (size_t i = 0; i < count; i++) {
		entries[i].function->readings = readings;
		entries[i].function->fullest = agree ? fullest : NULL;
	}
}

static void group_readings(const struct entry *entries, size_t count)
{
	for (size_t first = 0, end = 0; first < count; first = end) {
		while (end < count && entries[end].place == entries[first].place)
			end++;
		fold_kernel_lines(entries + first, end - first);
		number_readings(entries + first, end - first);
	}
}

static bool owns(const struct function *physical, const struct function *function)
{
	const struct virtual_functions *virtuals = &physical->virtuals;
	uint64_t distance = place_of(function) - place_of(physical) - virtuals->offset;
	unsigned int stride = virtuals->stride ?: 1;

	return reading_of(physical) == reading_of(function) && distance % stride == 0 &&
	       distance / stride < virtuals->count;
}

static void find_physical_functions(const struct entry *entries, size_t count)
{
	struct function *recent[MAX_PHYSICAL_FUNCTIONS];
	size_t seen = 0;

	for (size_t i = 0; i < count; i++) {
		struct function *function = entries[i].function;

		if (function->virtuals.count && function->virtuals.offset) {
			recent[seen++ % ARRAY_SIZE(recent)] = function;
			continue;
		}
		for (size_t j = 0; j < seen && j < ARRAY_SIZE(recent); j++)
			if (!function->secondary_bus && owns(recent[j], function))
				function->physical = recent[j];
	}
}

/* An endpoint that answers has lanes. One that shows none is not showing its own link. */
static bool looks_virtual(const struct function *function)
{
	const struct hop *hop = &function->hop;

	return hop->is_virtual ||
	       (function->no_lanes && hop->max_link.width && !function->secondary_bus &&
		(hop->type == HOP_ENDPOINT || (hop->type == HOP_UNKNOWN && !hop->link.generation)));
}

/* What a virtual function shows in these registers is reserved, not negotiated. */
static void settle_virtual(struct function *function)
{
	static const struct function unknown;
	const struct function *physical = function->physical ?: &unknown;
	struct link own_capability = function->hop.max_link;

	if (!function->physical && !looks_virtual(function))
		return;
	hop_inherit(&function->hop, &physical->hop, physical->virtuals.ten_bit_tags);
	if (!function->physical)
		function->hop.max_link = own_capability;
	function->hop.is_virtual = true;
	function->no_lanes = false;
	function->marked_slow = physical->marked_slow;
	function->marked_narrow = physical->marked_narrow;
}

/* Bus numbers rise away from the root, so no chain of parents can loop. */
static size_t sort_bridges(const struct entry *entries, size_t count, struct entry *bridges)
{
	size_t found = 0;

	for (size_t i = 0; i < count; i++) {
		struct function *function = entries[i].function;
		struct address address = function->hop.address;
		uint64_t place = place_at(address.domain, function->secondary_bus, 0);

		if (function->secondary_bus <= address.bus)
			continue;
		bridges[found++] = (struct entry){ place, reading_of(function), function };
		if (function->fullest == function)
			bridges[found++] = (struct entry){ place, ANY_READING, function };
	}
	qsort(bridges, found, sizeof(*bridges), compare_entries);
	return found;
}

/* NULL also if two bridges claim the bus, as in a report about two machines. */
static struct function *bridge_above(const struct function *function, uint64_t reading,
				     const struct entry *bridges, size_t count)
{
	struct address address = (function->physical ?: function)->hop.address;
	struct entry key = { place_at(address.domain, address.bus, 0), reading, NULL };
	const struct entry *found = bsearch(&key, bridges, count, sizeof(key), compare_entries);

	if (!found || (found > bridges && !compare_entries(found - 1, &key)) ||
	    (found + 1 < bridges + count && !compare_entries(found + 1, &key)))
		return NULL;
	return found->function;
}

static void tell_ancestors(struct function *function)
{
	unsigned int supported = function->hop.max_mps_bytes;
	bool is_source = function_moves_bulk(function) && !function->hop.is_virtual &&
			 (!function->fullest || function->fullest == function);

	if (function->parent && !function->parent->child)
		function->parent->child = function;
	for (struct function *above = function->parent; above && is_source; above = above->parent) {
		above->sources++;
		above->accelerators += function->hop.identity.role == ROLE_ACCELERATOR;
	}
	for (struct function *above = function->parent; above && supported; above = above->parent)
		if (!above->least_mps || supported < above->least_mps->hop.max_mps_bytes)
			above->least_mps = function;
}

void inventory_connect(struct inventory *inventory)
{
	struct entry *entries = xcalloc(3 * inventory->count + 1, sizeof(*entries));
	struct entry *bridges;
	size_t count;

	count = sort_by_address(inventory, entries);
	group_readings(entries, count);
	find_physical_functions(entries, count);
	bridges = entries + count;
	count = sort_bridges(entries, count, bridges);
	for (size_t i = 0; i < inventory->count; i++) {
		struct function *function = &inventory->function[i];

		function->hop.has_bus = function->secondary_bus;
		identity_complete(&function->hop.identity, function->name);
		settle_virtual(function);
		function->parent = bridge_above(function, reading_of(function), bridges, count);
		if (!function->parent && function->fullest)
			function->parent = bridge_above(function, ANY_READING, bridges, count);
	}
	for (size_t i = 0; i < inventory->count; i++)
		tell_ancestors(&inventory->function[i]);
	free(entries);
}
