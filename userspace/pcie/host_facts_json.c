// SPDX-License-Identifier: GPL-2.0-or-later
#include <string.h>

#include "pcie/host_facts_json.h"

static void add_nodes(struct json_object *object, const char *key, uint64_t nodes)
{
	struct json_object *array;

	if (!nodes) {
		json_add_null(object, key);
		return;
	}
	array = json_add_array(object, key);
	for (unsigned int node = 0; node < HOST_MAX_NODES; node++)
		if (nodes >> node & 1)
			json_add_count(array, NULL, node);
}

void host_facts_add_json(struct json_object *object, const struct host_facts *facts)
{
	struct json_object *kinds;

	json_add_text(object, "iommu", iommu_mode_name(facts->iommu));
	add_nodes(object, "nodes", facts->nodes);
	add_nodes(object, "device_nodes", facts->device_nodes);
	add_nodes(object, "cpu_nodes", facts->cpu_nodes);
	add_nodes(object, "memory_nodes", facts->memory_nodes);
	json_add_tristate(object, "aspm", facts->aspm);
	json_add_tristate(object, "relaxed_ordering", facts->relaxed_ordering);
	json_add_bool(object, "root_forbids_relaxed_ordering", facts->strict_root);
	json_add_tristate(object, "acs_redirect", facts->acs_redirect);
	if (facts->counts_errors || facts->link_errors)
		json_add_count(object, "link_errors", facts->link_errors);
	else
		json_add_null(object, "link_errors");
	kinds = json_add_array(object, "link_error_kinds");
	for (enum link_error error = 0; error < LINK_ERROR_COUNT; error++)
		if (facts->error_kinds & BIT(error))
			json_add_text(kinds, NULL, format_link_errors(BIT(error)).text);
	json_add_text(object, "link_errors_at",
		      facts->link_errors ? address_format(facts->errors_at).text : NULL);
}

static struct json_object *get(struct json_object *object, const char *key, enum json_type type)
{
	struct json_object *member = json_object_object_get(object, key);

	return json_object_is_type(member, type) ? member : NULL;
}

static const char *text_of(struct json_object *member)
{
	return json_object_is_type(member, json_type_string) ? json_object_get_string(member) : "";
}

static bool is_count(struct json_object *member)
{
	return json_object_is_type(member, json_type_int) && json_object_get_int64(member) >= 0;
}

static enum tristate get_tristate(struct json_object *object, const char *key)
{
	struct json_object *state = get(object, key, json_type_boolean);

	if (!state)
		return STATE_UNKNOWN;
	return json_object_get_boolean(state) ? STATE_ON : STATE_OFF;
}

static uint64_t get_nodes(struct json_object *object, const char *key)
{
	struct json_object *array = get(object, key, json_type_array);
	uint64_t nodes = 0;

	for (size_t i = 0; array && i < json_object_array_length(array); i++) {
		struct json_object *node = json_object_array_get_idx(array, i);

		if (!is_count(node) || json_object_get_int64(node) >= HOST_MAX_NODES)
			return 0;
		nodes |= 1ULL << json_object_get_int(node);
	}
	return nodes;
}

static void take_errors(struct json_object *object, struct host_facts *facts)
{
	struct json_object *count = json_object_object_get(object, "link_errors");
	struct json_object *kinds = get(object, "link_error_kinds", json_type_array);
	const char *place = text_of(json_object_object_get(object, "link_errors_at"));
	struct error ignored;

	if (!is_count(count) ||
	    (json_object_get_uint64(count) && address_parse(place, &facts->errors_at, &ignored)))
		return;
	facts->counts_errors = true;
	facts->link_errors = json_object_get_uint64(count);
	for (size_t i = 0; kinds && i < json_object_array_length(kinds); i++)
		for (enum link_error error = 0; error < LINK_ERROR_COUNT; error++)
			if (!strcmp(text_of(json_object_array_get_idx(kinds, i)),
				    format_link_errors(BIT(error)).text))
				facts->error_kinds |= BIT(error);
}

void host_facts_from_json(struct json_object *object, struct host_facts *facts)
{
	const char *iommu = text_of(json_object_object_get(object, "iommu"));

	*facts = (struct host_facts){
		.nodes = get_nodes(object, "nodes"),
		.device_nodes = get_nodes(object, "device_nodes"),
		.cpu_nodes = get_nodes(object, "cpu_nodes"),
		.memory_nodes = get_nodes(object, "memory_nodes"),
		.aspm = get_tristate(object, "aspm"),
		.relaxed_ordering = get_tristate(object, "relaxed_ordering"),
		.strict_root = get_tristate(object, "root_forbids_relaxed_ordering") == STATE_ON,
		.acs_redirect = get_tristate(object, "acs_redirect"),
	};
	for (enum iommu_mode mode = IOMMU_NONE; mode < IOMMU_MODE_COUNT; mode++)
		if (!strcmp(iommu, iommu_mode_name(mode)))
			facts->iommu = mode;
	take_errors(object, facts);
}

void suspect_add_json(struct json_object *array, const struct suspect *suspect)
{
	struct json_object *item = json_add_object(array, NULL);

	json_add_text(item, "id", suspect->id);
	json_add_text(item, "evidence", suspect->evidence);
	json_add_text(item, "experiment", suspect->experiment);
}
