// SPDX-License-Identifier: GPL-2.0-or-later
/* Turns what lspci's text states into a function's values. */
#include "inspect/lspci_phrases.h"

#define FIELDS(first, last) (BIT((last) + 1) - BIT(first))

static unsigned int merge(struct function *function, unsigned int known, unsigned int stated)
{
	function->conflict |= known && stated && known != stated;
	return known ?: stated;
}

#define MERGE(known, stated) ((known) = merge(function, known, stated))

static unsigned int lanes(unsigned int width)
{
	return link_width_is_valid(width) ? width : 0;
}

static void apply_link(const struct stated *stated, struct function *function)
{
	const unsigned int *value = stated->value;

	MERGE(function->hop.max_link.generation, value[FIELD_MAX_SPEED]);
	MERGE(function->hop.max_link.width, lanes(value[FIELD_MAX_WIDTH]));
	MERGE(function->hop.link.generation, value[FIELD_SPEED]);
	MERGE(function->hop.link.width, lanes(value[FIELD_WIDTH]));
	MERGE(function->hop.link.flit, value[FIELD_FLIT]);
	if (value[FIELD_RCB] == 64 || value[FIELD_RCB] == 128)
		MERGE(function->hop.rcb_bytes, value[FIELD_RCB]);
	function->target_generation = function->target_generation ?: value[FIELD_TARGET_SPEED];
	function->no_lanes |= stated->fields & BIT(FIELD_WIDTH) && !value[FIELD_WIDTH] &&
			      !function->hop.link.width;
	function->marked_slow = value[FIELD_MARKED_SLOW];
	function->marked_narrow = value[FIELD_MARKED_NARROW];
}

static void apply_tags(const unsigned int *value, struct function *function)
{
	struct hop *hop = &function->hop;

	MERGE(hop->can_extend_tags, value[FIELD_CAN_EXTEND_TAGS]);
	MERGE(hop->extended_tags, value[FIELD_EXTENDED_TAGS]);
	MERGE(hop->can_complete_ten_bit, value[FIELD_CAN_COMPLETE_TEN_BIT]);
	MERGE(hop->can_request_ten_bit, value[FIELD_CAN_REQUEST_TEN_BIT]);
	MERGE(hop->ten_bit_tags, value[FIELD_TEN_BIT_TAGS]);
	MERGE(hop->can_complete_fourteen_bit, value[FIELD_CAN_COMPLETE_FOURTEEN_BIT]);
	MERGE(hop->fourteen_bit_tags, value[FIELD_FOURTEEN_BIT_TAGS]);
	/* What it cannot do is not enabled. 10-bit tags need version 2, and 8-bit tags. */
	if (!hop->ten_bit_tags && (value[FIELD_VERSION] == 1 || hop->can_extend_tags == STATE_OFF ||
				   hop->can_request_ten_bit == STATE_OFF))
		hop->ten_bit_tags = STATE_OFF;
}

static void apply_details(const unsigned int *value, struct function *function)
{
	MERGE(function->hop.relaxed_ordering, value[FIELD_RELAXED_ORDERING]);
	MERGE(function->hop.aspm, value[FIELD_ASPM]);
	function->redirects |= value[FIELD_REDIRECTS_REQUESTS] == STATE_ON ||
			       value[FIELD_REDIRECTS_COMPLETIONS] == STATE_ON;
	for (enum link_error error = 0; error < LINK_ERROR_COUNT; error++)
		if (value[FIELD_RECEIVER_ERROR + error] == STATE_ON)
			function->link_errors |= BIT(error);
	if (value[FIELD_REPORTS_LINK] == STATE_ON && value[FIELD_LINK_ACTIVE])
		function->is_empty |= value[FIELD_LINK_ACTIVE] == STATE_OFF;
	else
		function->is_empty |= value[FIELD_PRESENT] == STATE_OFF;
}

static void apply_logged(const struct stated *stated, struct function *function)
{
	const unsigned int *value = stated->value;
	unsigned int full = lanes(value[FIELD_LOGGED_FULL_WIDTH]),
		     width = full ?: lanes(value[FIELD_LOGGED_WIDTH]);

	if (!width || !value[FIELD_LOGGED_SPEED] || function->origin != ORIGIN_TEXT ||
	    stated->fields)
		return;
	function->origin = ORIGIN_KERNEL;
	function->is_express = true;
	function->logged = stated->logged;
	function->logged.link = (struct link){ value[FIELD_LOGGED_SPEED], .width = width };
	function->hop.max_link = (struct link){ value[FIELD_LOGGED_MAX_SPEED],
						.width = lanes(value[FIELD_LOGGED_MAX_WIDTH]) };
	if (full)
		function->hop.max_link = function->logged.link;
}

void stated_apply(const struct stated *stated, struct function *function)
{
	const unsigned int *value = stated->value;

	MERGE(function->secondary_bus, value[FIELD_SECONDARY_BUS] & 0xff);
	MERGE(function->hop.type, value[FIELD_TYPE]);
	if (function->hop.type == HOP_CONVENTIONAL)
		return;
	function->is_express |= stated->fields & FIELDS(FIELD_EXPRESS, FIELD_TEN_BIT_TAGS);
	function->hop.is_virtual |= value[FIELD_VIRTUAL] && !value[FIELD_WIDTH] &&
				    !function->hop.link.width;
	MERGE(function->hop.max_mps_bytes, value[FIELD_MAX_MPS]);
	MERGE(function->hop.mps_bytes, value[FIELD_MPS]);
	MERGE(function->hop.mrrs_bytes, value[FIELD_MRRS]);
	apply_tags(value, function);
	apply_details(value, function);
	apply_logged(stated, function);
	if (hop_has_link(&function->hop))
		apply_link(stated, function);
	if (!function->virtuals.count && value[FIELD_VF_ENABLE] == STATE_ON &&
	    stated->fields & BIT(FIELD_VF_STRIDE))
		function->virtuals = (struct virtual_functions){ value[FIELD_VF_COUNT],
								 value[FIELD_VF_OFFSET],
								 value[FIELD_VF_STRIDE],
								 value[FIELD_VF_TEN_BIT_TAGS] };
	/* lspci -vv -x dumps only the header, but its text has the rest. */
	if (function->gap == GAP_CUT_SHORT && value[FIELD_MPS])
		function->gap = GAP_NONE;
	if (value[FIELD_GAP] && (!function->gap || function->gap == GAP_CUT_SHORT))
		function->gap = value[FIELD_GAP];
}
