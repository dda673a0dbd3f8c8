// SPDX-License-Identifier: GPL-2.0-or-later
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "base/quantity.h"
#include "experiment/plan_command.h"
#include "experiment/plan_keys.h"
#include "os/ini_file.h"

#define BLANKS " \t"
#define MINUS_SIGN "\u2212"

static int parse_command(char *value, void *field, struct error *error)
{
	(void)error;
	text_set(field, PLAN_TEXT_BYTES, "%s", value);
	return 0;
}

static int parse_text(char *value, void *field, struct error *error)
{
	ini_strip_text_comment(value);
	return parse_command(ini_unquote(value), field, error);
}

/* A value that is neither free text nor a command. */
static char *bare(char *value)
{
	ini_strip_comment(value);
	return ini_unquote(value);
}

static int parse_word(char *value, void *field, struct error *error)
{
	value = bare(value);
	if (!*value || strpbrk(value, BLANKS) || strlen(value) >= METRIC_NAME_BYTES)
		return error_set(error, "\"%.60s\" is not one name of at most %d bytes", value,
				 METRIC_NAME_BYTES - 1);
	text_set(field, PLAN_ITEM_BYTES, "%s", value);
	return 0;
}

static int parse_level_name(char *value, void *field, struct error *error)
{
	const char *name = field;

	if (parse_word(value, field, error))
		return -1;
	for (const char *c = name; *c; c++)
		if (!isalnum((unsigned char)*c) && *c != '_')
			return error_set(error, "use only letters, digits and _, as in size");
	if (plan_command_reserves(name))
		return error_set(error, "{%s} has a meaning already; choose another name", name);
	return 0;
}

static int parse_version(char *value, void *field, struct error *error)
{
	uint64_t *version = field;

	if (quantity_parse_count(bare(value), UINT32_MAX, version, error))
		return -1;
	if (*version > PLAN_VERSION)
		return error_set(error, "this plan is of version %" PRIu64 ", newer than %d; %s",
				 *version, PLAN_VERSION, "upgrade pcie-gate");
	return 0;
}

static int parse_blocks(char *value, void *field, struct error *error)
{
	if (quantity_parse_count(bare(value), PLAN_MAX_BLOCKS, field, error))
		return -1;
	return *(uint64_t *)field < 2 ? error_set(error, "an interval needs 2 or more") : 0;
}

static int parse_repeats(char *value, void *field, struct error *error)
{
	return quantity_parse_count(bare(value), PLAN_MAX_REPEATS, field, error);
}

static int parse_warmup(char *value, void *field, struct error *error)
{
	value = bare(value);
	*(uint64_t *)field = 0;
	return strcmp(value, "0") ? quantity_parse_count(value, PLAN_MAX_WARMUP, field, error) : 0;
}

static int parse_seed(char *value, void *field, struct error *error)
{
	return quantity_parse_count(bare(value), PLAN_MAX_SEED, field, error);
}

static int parse_time(char *value, void *field, struct error *error)
{
	return quantity_parse_time(bare(value), field, error);
}

static int parse_tolerance(char *value, void *field, struct error *error)
{
	return quantity_parse_percent(bare(value), field, error);
}

/* Up to the next comma; one between slashes, as in cpu/event=1,umask=2/, if @events. */
static size_t item_length(const char *text, bool events)
{
	bool inside = false;
	size_t length = 0;

	for (; text[length] && (inside || text[length] != ','); length++) {
		if (strchr("#;", text[length]) && (!length || strchr(BLANKS, text[length - 1])))
			break;
		if (events && text[length] == '/')
			inside = !inside;
	}
	while (length && strchr(BLANKS, text[length - 1]))
		length--;
	return length;
}

/* Adds the item at *@text to @list, and moves on past it. Quotes keep anything in one item. */
static int take_item(const char **text, bool events, struct plan_list *list, struct error *error)
{
	const char *start = *text + strspn(*text, BLANKS);
	bool quoted = *start == '"' || *start == '\'';
	const char *end = quoted ? strchr(start + 1, *start) : start + item_length(start, events);

	if (!end)
		return error_set(error, "a %c is not closed; add the other", *start);
	start += quoted;
	if (end == start || end - start >= PLAN_ITEM_BYTES)
		return error_set(error, "each item takes 1 to %d bytes, with commas between",
				 PLAN_ITEM_BYTES - 1);
	if (list->count == PLAN_MAX_ITEMS)
		return error_set(error, "give at most %d items", PLAN_MAX_ITEMS);
	TEXT_SET(list->item[list->count], "%.*s", (int)(end - start), start);
	list->count++;
	*text = end + quoted + strspn(end + quoted, BLANKS);
	return 0;
}

static int split_list(const char *text, bool events, struct plan_list *list, struct error *error)
{
	do {
		if (take_item(&text, events, list, error))
			return -1;
	} while (*text == ',' && text++);
	if (!strchr("#;", *text))
		return error_set(error, "\"%.60s\" follows a quoted item; add a comma", text);
	return 0;
}

/* "1,500" and "0,5 us" could each be one number or two. */
static int check_commas(const char *text, struct error *error)
{
	const char *comma = strchr(text, ',');

	for (; comma && !strpbrk(text, "\"'"); comma = strchr(comma + 1, ',')) {
		size_t digits = strspn(comma + 1, "0123456789");

		if (comma > text && isdigit((unsigned char)comma[-1]) && digits &&
		    (strstr(text, ", ") || (digits > 1 && comma[1] == '0')))
			return error_set(error, "\"%.60s\" is ambiguous; %s", text,
					 "put a space after each comma between items, and write "
					 "numbers with no comma");
	}
	return 0;
}

static int parse_list(char *value, void *field, struct error *error)
{
	struct plan_list *list = field;

	if (check_commas(value, error) || split_list(value, false, list, error))
		return -1;
	if (list->count == 1 && strstr(list->item[0], ", "))
		return error_set(error, "%.60s is ambiguous; quote each item, not the list", value);
	for (unsigned int i = 0; i < list->count; i++)
		for (unsigned int j = 0; j < i; j++)
			if (!strcmp(list->item[i], list->item[j]))
				return error_set(error, "\"%.60s\" is there twice; keep one",
						 list->item[i]);
	return 0;
}

static int parse_metrics(char *value, void *field, struct error *error)
{
	struct plan_list *list = field;
	char name[PLAN_ITEM_BYTES];

	if (split_list(value, true, list, error))
		return -1;
	for (unsigned int i = 0; i < list->count; i++)
		if (parse_word(list->item[i], name, error))
			return -1;
	return 0;
}

static int parse_change(const char *text, double *change, struct error *error)
{
	size_t minus = *text == '-' ? 1 : strncmp(text, MINUS_SIGN, 3) ? 0 : 3;

	if (quantity_parse_percent(text + minus, change, error))
		return -1;
	if (!minus && *text != '+' && *change > 0)
		return error_set(error, "\"%.60s\" is ambiguous; write +%.60s for a rise, or %s",
				 text, text, "a minus for a fall");
	if (minus && *change > 1)
		return error_set(error, "nothing can fall by over 100%%");
	*change *= minus ? -1 : 1;
	return 0;
}

/* Each ends with %, so a comma before that is a decimal comma. */
static int parse_changes(char *value, void *field, struct error *error)
{
	struct plan_changes *changes = field;

	for (char *text = bare(value), *end; text; text = end) {
		end = strchr(strchrnul(text, '%'), ',');
		if (end)
			*end++ = '\0';
		if (changes->count == PLAN_MAX_ITEMS)
			return error_set(error, "give at most %d items", PLAN_MAX_ITEMS);
		if (parse_change(text + strspn(text, BLANKS), &changes->item[changes->count++],
				 error))
			return -1;
	}
	return 0;
}

#define AT(member) offsetof(struct plan_draft, member)

const struct ini_key plan_keys[] = {
	{ "experiment", "version", KEY_OPTIONAL, parse_version, AT(version), NULL },
	{ "experiment", "hypothesis", KEY_REQUIRED, parse_text, AT(plan.hypothesis),
	  "tags limit the rate" },
	{ "experiment", "preserves", KEY_REQUIRED, parse_text, AT(plan.preserves),
	  "the bytes that are moved" },
	{ "experiment", "verify", KEY_OPTIONAL, parse_command, AT(plan.verify), NULL },
	{ "experiment", "blocks", KEY_OPTIONAL, parse_blocks, AT(plan.blocks), NULL },
	{ "experiment", "repeats", KEY_OPTIONAL, parse_repeats, AT(plan.repeats), NULL },
	{ "experiment", "warmup", KEY_OPTIONAL, parse_warmup, AT(plan.warmup), NULL },
	{ "experiment", "seed", KEY_OPTIONAL, parse_seed, AT(plan.seed), NULL },
	{ "experiment", "timeout", KEY_OPTIONAL, parse_time, AT(plan.timeout_ps), NULL },
	{ "experiment", "device", KEY_OPTIONAL, parse_word, AT(plan.device), NULL },
	{ "experiment", "probe", KEY_OPTIONAL, parse_command, AT(plan.probe), NULL },
	{ "control", "command", KEY_REQUIRED, parse_command, AT(plan.control.command),
	  "./dma-test" },
	{ "control", "setup", KEY_OPTIONAL, parse_command, AT(plan.control.setup), NULL },
	{ "treatment", "command", KEY_REQUIRED, parse_command, AT(plan.treatment.command),
	  "./dma-test --new" },
	{ "treatment", "setup", KEY_OPTIONAL, parse_command, AT(plan.treatment.setup), NULL },
	{ "outcome", "metric", KEY_REQUIRED, parse_word, AT(outcome), "rate" },
	{ "outcome", "change", KEY_REQUIRED, parse_changes, AT(plan.change), "+20%" },
	{ "mediators", "up", KEY_OPTIONAL, parse_metrics, AT(up), NULL },
	{ "mediators", "down", KEY_OPTIONAL, parse_metrics, AT(down), NULL },
	{ "negative control", "metric", KEY_OPTIONAL, parse_word, AT(negative_metric), NULL },
	{ "negative control", "command", KEY_OPTIONAL, parse_command, AT(plan.negative.command),
	  NULL },
	{ "negative control", "setup", KEY_OPTIONAL, parse_command, AT(plan.negative.setup), NULL },
	{ "negative control", "tolerance", KEY_OPTIONAL, parse_tolerance, AT(plan.tolerance),
	  NULL },
	{ "levels", "name", KEY_OPTIONAL, parse_level_name, AT(plan.level_name), NULL },
	{ "levels", "values", KEY_REQUIRED, parse_list, AT(plan.levels), "64, 256" },
	{ "dose", "command", KEY_REQUIRED, parse_command, AT(plan.dose.command),
	  "./dma-test --delay {delay}" },
	{ "dose", "setup", KEY_OPTIONAL, parse_command, AT(plan.dose.setup), NULL },
	{ "dose", "delays", KEY_REQUIRED, parse_list, AT(plan.delays), "0ns, 250ns, 500ns" },
	{ "dose", "predicted", KEY_OPTIONAL, parse_changes, AT(plan.response), NULL },
	{ "dose", "adds_to", KEY_OPTIONAL, parse_time, AT(adds_to_ps), NULL },
	{},
};

_Static_assert(ARRAY_SIZE(plan_keys) <= INI_MAX_KEYS, "raise INI_MAX_KEYS");
