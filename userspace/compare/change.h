/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What comparisons and experiments print alike: figures, changes and set-ups. */
#ifndef COMPARE_CHANGE_H
#define COMPARE_CHANGE_H

#include "base/notes.h"
#include "compare/effect.h"
#include "metrics/setup.h"
#include "print/document.h"
#include "print/json.h"

struct formatted format_figure(double value, const char *unit);
/* "+12.5%" */
struct formatted format_change(double change);
/* Likewise, or "from 0" */
struct formatted format_effect(const struct effect *effect);
/* "+11.0% to +14.1%", or "none" */
struct formatted format_interval(struct interval interval);

/* Adds a, b, change_percent and ci95_percent. */
void effect_add_json(struct json_object *to, const struct effect *effect);
void notes_add_json(struct json_object *to, const char *key, const struct notes *notes);

/* Adds setup[], with each item that either side knows. */
void setups_add_json(struct json_object *to, const struct setup *a, const struct setup *b);
/* A table of what differs, with @titles as for document_table(); then what does not. */
void setups_describe(struct document *document, const char *titles, const struct setup *a,
		     const struct setup *b);

#endif /* COMPARE_CHANGE_H */
