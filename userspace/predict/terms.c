// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <string.h>
#include <strings.h>

#include "predict/terms.h"

#define MAX_COUNT 1000000
#define MAX_SHARE 100

enum kind {
	KIND_COUNT,
	KIND_SIZE,
	KIND_TIME,
	KIND_LINK,
	KIND_SHARE,
};

static const struct {
	const char *name;
	enum kind kind;
	const char *alias; /* what `size` calls it */
} table[TERM_COUNT] = {
	[TERM_TAGS] = { "tags", KIND_COUNT, NULL },
	[TERM_TAG_LIMIT] = { "tag_limit", KIND_COUNT, NULL },
	[TERM_REQUEST_SIZE] = { "request_size", KIND_SIZE, "payload" },
	[TERM_ROUND_TRIP] = { "round_trip", KIND_TIME, "rtt" },
	[TERM_LINK] = { "link", KIND_LINK, NULL },
	[TERM_NPH] = { "nph", KIND_COUNT, NULL },
	[TERM_PH] = { "ph", KIND_COUNT, NULL },
	[TERM_PD] = { "pd", KIND_COUNT, NULL },
	[TERM_CREDIT_RETURN] = { "credit_return", KIND_TIME, NULL },
	[TERM_ENGINE] = { "engine", KIND_SHARE, NULL },
	[TERM_DESCRIPTORS] = { "descriptors", KIND_SHARE, NULL },
};

const char *term_name(enum term term)
{
	return table[term].name;
}

static struct formatted without_spaces(struct formatted text)
{
	char *end = text.text;

	for (const char *c = text.text; *c; c++)
		if (*c != ' ')
			*end++ = *c;
	*end = '\0';
	return text;
}

struct formatted term_format(const struct terms *terms, enum term term)
{
	double value = terms->value[term];

	if (isinf(value))
		return (struct formatted){ "unlimited" };
	switch (table[term].kind) {
	case KIND_SIZE:
		return without_spaces(format_size(value));
	case KIND_TIME:
		return without_spaces(format_time(value));
	case KIND_LINK:
		return without_spaces(link_format(terms->link));
	case KIND_SHARE:
		return format_percent(value);
	default:
		return format_number(value);
	}
}

void change_set(struct change *change, enum term term, double value)
{
	change->set |= BIT(term);
	change->to.value[term] = value;
}

void change_set_link(struct change *change, struct link link)
{
	change->to.link = link;
	change_set(change, TERM_LINK, link_capacity(link));
}

static int parse_share(struct change *change, enum term term, const char *text, struct error *error)
{
	double share;

	if (quantity_parse_percent(text, &share, error))
		return -1;
	if (share > MAX_SHARE || (term == TERM_ENGINE && !share))
		return error_set(error,
				 "give a share of what the run had, such as 200%%, up to %d%%",
				 100 * MAX_SHARE);
	change_set(change, term, share);
	return 0;
}

static int parse_value(struct change *change, enum term term, const char *text, struct error *error)
{
	struct link link;
	uint64_t whole;

	switch (table[term].kind) {
	case KIND_SHARE:
		return parse_share(change, term, text, error);
	case KIND_LINK:
		if (link_parse(text, &link, error))
			return -1;
		change_set_link(change, link);
		return 0;
	case KIND_TIME:
		if (quantity_parse_time(text, &whole, error))
			return -1;
		change_set(change, term, (double)whole / PS_PER_SECOND);
		return 0;
	case KIND_SIZE:
		if (quantity_parse_size(text, &whole, error))
			return -1;
		if (whole > LINK_MAX_PAYLOAD_BYTES)
			return error_set(error, "no request is larger than %d B; give that or less",
					 LINK_MAX_PAYLOAD_BYTES);
		break;
	default:
		if (quantity_parse_count(text, MAX_COUNT, &whole, error))
			return -1;
	}
	if (term == TERM_TAG_LIMIT && whole != 32 && whole != 256 && whole != 768)
		return error_set(error, "the tag space is 32, 256 (Extended Tags) or 768 (10-bit)");
	change_set(change, term, (double)whole);
	return 0;
}

static bool is_word(const char *word, const char *text, size_t length)
{
	return word && strlen(word) == length && !strncasecmp(word, text, length);
}

int change_parse(struct change *change, const char *assignment, struct error *error)
{
	size_t length = strcspn(assignment, "= ");
	const char *equals = assignment + length + strspn(assignment + length, " ");
	char names[160] = "";

	if (*equals != '=')
		return error_set(error, "\"%.60s\" is not TERM=VALUE, such as tags=128",
				 assignment);
	for (enum term term = 0; term < TERM_COUNT; term++) {
		TEXT_ADD(names, "%s%s", term ? ", " : "", term_name(term));
		if (!is_word(table[term].name, assignment, length) &&
		    !is_word(table[term].alias, assignment, length))
			continue;
		if (change->set & BIT(term))
			return error_set(error, "%s is set twice; give it once", term_name(term));
		if (parse_value(change, term, equals + 1, error))
			return error_prefix(error, "%s: ", term_name(term));
		return 0;
	}
	return error_set(error, "\"%.*s\" is not a term; use %s", length < 60 ? (int)length : 60,
			 assignment, names);
}

struct terms change_apply(const struct change *change, struct terms terms)
{
	for (enum term term = 0; term < TERM_COUNT; term++)
		if (change->set & BIT(term))
			terms.value[term] = change->to.value[term];
	if (change->set & BIT(TERM_LINK))
		terms.link = change->to.link;
	return terms;
}

char *change_format(const struct change *change, char *buffer, size_t size)
{
	*buffer = '\0';
	for (enum term term = 0; term < TERM_COUNT; term++)
		if (change->set & BIT(term))
			text_add(buffer, size, "%s%s=%s", *buffer ? " " : "", term_name(term),
				 term_format(&change->to, term).text);
	return buffer;
}
