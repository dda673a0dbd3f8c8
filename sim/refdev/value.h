/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The kinds of value that a setting can have: how each is read, shown and described. */
#ifndef REFDEV_VALUE_H
#define REFDEV_VALUE_H

#include "base/util.h"

struct value_type;

struct value_text {
	char text[256];
};

struct value_kind {
	/* Leaves @value alone unless @text is good. */
	bool (*parse)(const struct value_type *type, const char *text, void *value);
	void (*format)(const struct value_type *type, const void *value, struct value_text *out);
	/* What would be good, to follow "use". */
	void (*describe)(const struct value_type *type, struct value_text *out);
};

struct value_type {
	const struct value_kind *kind;
	double least, most;
	const char *zero; /* a word that stands for 0, if any */
	const char *const *choices; /* ends with NULL */
};

extern const struct value_kind value_whole; /* unsigned int */
extern const struct value_kind value_power_of_two; /* unsigned int */
extern const struct value_kind value_choice; /* unsigned int */
extern const struct value_kind value_real; /* double */
extern const struct value_kind value_link; /* struct link_setting */
extern const struct value_kind value_sizes; /* struct size_mix */

#endif /* REFDEV_VALUE_H */
