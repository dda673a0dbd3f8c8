/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The table of what the tag requirement becomes when a term moves. */
#ifndef PCIE_SENSITIVITY_H
#define PCIE_SENSITIVITY_H

#include "pcie/sizing.h"
#include "print/document.h"
#include "print/json.h"

/* @usable_tags is 0 if unknown. */
void sensitivity_describe(struct document *document, struct sizing terms, uint64_t usable_tags);
/* Adds "sensitivity" to @object. */
void sensitivity_add_json(struct json_object *object, struct sizing terms, uint64_t usable_tags);

/* STATE_ON if @usable_tags are too few, and unknown if either count is. */
enum tristate tags_undersized(uint64_t required, uint64_t usable_tags);

#endif /* PCIE_SENSITIVITY_H */
