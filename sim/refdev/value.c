// SPDX-License-Identifier: GPL-2.0-or-later
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "settings.h"
#include "value.h"

#define MAX_GENERATION 6
#define MAX_WIDTH 16

/* Reads a number without a sign, and moves @text past it. */
static bool scan_number(const char **text, double *number)
{
	char *end;

	if (!isdigit((unsigned char)**text))
		return false;
	*number = strtod(*text, &end);
	*text = end;
	return true;
}

static bool is_in_range(const struct value_type *type, double number)
{
	return number >= type->least && number <= type->most;
}

static bool is_power_of_two(unsigned int number)
{
	return !(number & (number - 1));
}

static bool real_parse(const struct value_type *type, const char *text, void *value)
{
	bool is_word = type->zero && !strcmp(text, type->zero);
	double number = 0;

	if (!is_word && (!scan_number(&text, &number) || *text || !is_in_range(type, number)))
		return false;
	*(double *)value = number;
	return true;
}

static void real_format(const struct value_type *type, const void *value, struct value_text *out)
{
	double number = *(const double *)value;

	if (type->zero && number == 0)
		TEXT_SET(out->text, "%s", type->zero);
	else
		TEXT_SET(out->text, "%.12g", number);
}

static void describe_range(const struct value_type *type, const char *noun, struct value_text *out)
{
	TEXT_SET(out->text, "%s from %.12g to %.12g", noun, type->least, type->most);
	if (type->zero)
		TEXT_ADD(out->text, ", or %s", type->zero);
}

static void real_describe(const struct value_type *type, struct value_text *out)
{
	describe_range(type, "a number", out);
}

static bool whole_parse(const struct value_type *type, const char *text, void *value)
{
	double number;

	if (!real_parse(type, text, &number) || number != floor(number))
		return false;
	if (type->kind == &value_power_of_two && !is_power_of_two(number))
		return false;
	*(unsigned int *)value = number;
	return true;
}

static void whole_format(const struct value_type *type, const void *value, struct value_text *out)
{
	double number = *(const unsigned int *)value;

	real_format(type, &number, out);
}

static void whole_describe(const struct value_type *type, struct value_text *out)
{
	describe_range(type, type->kind == &value_whole ? "a whole number" : "a power of two", out);
}

static bool choice_parse(const struct value_type *type, const char *text, void *value)
{
	for (unsigned int i = 0; type->choices[i]; i++) {
		if (!strcmp(text, type->choices[i])) {
			*(unsigned int *)value = i;
			return true;
		}
	}
	return false;
}

static void choice_format(const struct value_type *type, const void *value, struct value_text *out)
{
	TEXT_SET(out->text, "%s", type->choices[*(const unsigned int *)value]);
}

static void choice_describe(const struct value_type *type, struct value_text *out)
{
	TEXT_SET(out->text, "one of %s", type->choices[0]);
	for (unsigned int i = 1; type->choices[i]; i++)
		TEXT_ADD(out->text, ", %s", type->choices[i]);
}

static void link_format(const struct value_type *type, const void *value, struct value_text *out)
{
	const struct link_setting *link = value;

	(void)type;
	TEXT_SET(out->text, "gen%ux%u", link->generation, link->width);
}

static bool link_parse(const struct value_type *type, const char *text, void *value)
{
	struct link_setting link;
	struct value_text name;

	for (link.generation = 1; link.generation <= MAX_GENERATION; link.generation++) {
		for (link.width = 1; link.width <= MAX_WIDTH; link.width *= 2) {
			link_format(type, &link, &name);
			if (!strcasecmp(text, name.text)) {
				*(struct link_setting *)value = link;
				return true;
			}
		}
	}
	return false;
}

static void link_describe(const struct value_type *type, struct value_text *out)
{
	(void)type;
	TEXT_SET(out->text, "gen1 to gen6 with x1, x2, x4, x8 or x16, such as gen3x8");
}

static bool scan_size(const struct value_type *type, const char **text, struct size_mix *mix)
{
	double bytes, percent = 100;

	if (mix->count == SETTINGS_MAX_SIZES || !scan_number(text, &bytes))
		return false;
	if (**text == ':') {
		++*text;
		if (!scan_number(text, &percent))
			return false;
	}
	if (!is_in_range(type, bytes) || bytes != floor(bytes) || percent <= 0)
		return false;
	mix->bytes[mix->count] = bytes;
	mix->percent[mix->count++] = percent;
	return true;
}

static bool sizes_parse(const struct value_type *type, const char *text, void *value)
{
	struct size_mix mix = { 0 };
	double total = 0;

	for (;; text++) {
		if (!scan_size(type, &text, &mix))
			return false;
		total += mix.percent[mix.count - 1];
		if (*text != ',')
			break;
	}
	if (*text || fabs(total - 100) > 0.000001)
		return false;
	*(struct size_mix *)value = mix;
	return true;
}

static void sizes_format(const struct value_type *type, const void *value, struct value_text *out)
{
	const struct size_mix *mix = value;

	(void)type;
	out->text[0] = '\0';
	for (unsigned int i = 0; i < mix->count; i++) {
		TEXT_ADD(out->text, "%s%u", i ? "," : "", mix->bytes[i]);
		if (mix->count > 1)
			TEXT_ADD(out->text, ":%.12g", mix->percent[i]);
	}
}

static void sizes_describe(const struct value_type *type, struct value_text *out)
{
	describe_range(type, "a size in bytes", out);
	TEXT_ADD(out->text, ", or up to %d with shares that add up to 100, such as 64:20,256:80",
		 SETTINGS_MAX_SIZES);
}

const struct value_kind value_whole = { whole_parse, whole_format, whole_describe };
const struct value_kind value_power_of_two = { whole_parse, whole_format, whole_describe };
const struct value_kind value_choice = { choice_parse, choice_format, choice_describe };
const struct value_kind value_real = { real_parse, real_format, real_describe };
const struct value_kind value_link = { link_parse, link_format, link_describe };
const struct value_kind value_sizes = { sizes_parse, sizes_format, sizes_describe };
