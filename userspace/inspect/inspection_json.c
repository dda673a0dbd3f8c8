// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "inspect/inspection_report.h"

static void add_address(struct json_object *to, const char *key, const struct function *function)
{
	if (function && function->has_address)
		json_add_text(to, key, address_format(function->hop.address).text);
	else
		json_add_null(to, key);
}

static void add_link(struct json_object *to, struct link now, struct link most)
{
	json_add_number(to, "speed_gts", link_speed_gts(now));
	json_add_known(to, "width", now.width);
	json_add_number(to, "max_speed_gts", link_speed_gts(most));
	json_add_known(to, "max_width", most.width);
	json_add_tristate(to, "flit_mode", now.flit);
}

static void add_values(struct json_object *to, const struct function *function)
{
	const struct hop *hop = &function->hop;

	add_address(to, "address", function);
	json_add_text(to, "name", function->name);
	json_add_text(to, "type", hop_type_name(hop->type));
	add_link(to, hop->link, hop->max_link);
	/* Where a width is stated to be 0, it is known. */
	if (function->no_lanes)
		json_add_number(to, "width", 0);
	json_add_known(to, "mps_bytes", hop->mps_bytes);
	json_add_known(to, "max_mps_bytes", hop->max_mps_bytes);
	json_add_known(to, "mrrs_bytes", hop->mrrs_bytes);
	json_add_known(to, "rcb_bytes", hop->rcb_bytes);
	json_add_tristate(to, "extended_tags", hop->extended_tags);
	json_add_tristate(to, "extended_tags_supported", hop->can_extend_tags);
	json_add_tristate(to, "ten_bit_tags", hop->ten_bit_tags);
	json_add_tristate(to, "ten_bit_requester_supported", hop->can_request_ten_bit);
	json_add_tristate(to, "ten_bit_completer_supported", hop->can_complete_ten_bit);
	json_add_tristate(to, "flit_mode_supported", hop->can_use_flits);
	json_add_known(to, "tag_limit", function_tag_limit(function));
	json_add_known(to, "tag_limit_at_least", function_tags_at_least(function));
}

static void add_links(struct json_object *to, const struct inspection *inspection)
{
	struct json_object *links = json_add_array(to, "links");

	for (unsigned int i = 0; i < inspection->link_count; i++) {
		const struct inspected_link *link = &inspection->link[i];
		struct json_object *item = json_add_object(links, NULL);

		add_address(item, "lower", link->lower);
		add_address(item, "upper", link->upper);
		add_link(item, link->now, link->best);
		json_add_number(item, "capacity_bytes_per_s",
				link->kind == LINK_REAL ? round(link_capacity(link->now)) : NAN);
		json_add_bool(item, "nominal", link->kind != LINK_REAL);
		json_add_bool(item, "tightest", link == inspection->tightest);
	}
}

static struct json_object *make_ceilings(struct ceiling_terms terms)
{
	struct json_object *ceilings = json_object_new_array();

	for (unsigned int size = CEILING_SMALLEST_BYTES; size <= CEILING_LARGEST_BYTES; size *= 2) {
		struct json_object *item = json_add_object(ceilings, NULL);
		struct ceiling ceiling = ceiling_at(terms, size);

		json_add_known(item, "transfer_bytes", size);
		json_add_number(item, "write_bytes_per_s", round(ceiling.write));
		json_add_number(item, "read_bytes_per_s", round(ceiling.read));
		json_add_number(item, "read_split_bytes_per_s", round(ceiling.read_split));
	}
	return ceilings;
}

/* These are a third of the values, and the functions of one card all have the same. */
static void add_ceilings(struct json_object *to, struct ceiling_terms terms)
{
	static struct json_object *last;
	static struct ceiling_terms of;

	if (!last || !link_equal(terms.link, of.link) || terms.mps_bytes != of.mps_bytes ||
	    terms.mrrs_bytes != of.mrrs_bytes) {
		json_object_put(last);
		last = make_ceilings(terms);
		of = terms;
	}
	json_add(to, "ceilings", json_object_get(last));
}

static void add_remarks(struct json_object *object, const char *key, const struct remarks *remarks)
{
	struct json_object *array = json_add_array(object, key);

	for (unsigned int i = 0; i < remarks->count; i++) {
		const struct remark *remark = &remarks->item[i];
		struct json_object *item = json_add_object(array, NULL);

		json_add_text(item, "id", remark->id);
		add_address(item, "address", remark->at);
		json_add_number(item, "loss_percent", round(remark->loss * 1e4) / 100);
		json_add_text(item, "text", remark->text);
	}
}

struct json_object *inspection_json(const struct inspection *inspection)
{
	static const char *const origins[] = {
		[ORIGIN_LIVE] = "live",
		[ORIGIN_HEX] = "hex",
		[ORIGIN_TEXT] = "text",
		[ORIGIN_KERNEL] = "kernel",
	};
	const struct function *device = inspection->device;
	struct json_object *result = json_object_new_object(), *path;

	add_values(result, device);
	json_add_text(result, "source", origins[device->origin]);
	json_add_known(result, "line", device->line);
	json_add_known(result, "dump_bytes", device->dump_bytes);
	json_add_known(result, "reading", device->reading);
	json_add_bool(result, "virtual_function", device->hop.is_virtual);
	add_address(result, "physical_function", device->physical);
	path = json_add_array(result, "path");
	for (unsigned int i = 1; i < inspection->hop_count; i++)
		add_address(path, NULL, inspection->hop[i]);
	json_add_bool(result, "reaches_root", inspection->reaches_root);
	add_links(result, inspection);
	add_ceilings(result, inspection->bound);
	add_remarks(result, "findings", &inspection->findings);
	add_remarks(result, "notes", &inspection->notes);
	return result;
}
