// SPDX-License-Identifier: GPL-2.0-or-later
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/quantity.h"
#include "experiment/plan_checks.h"
#include "experiment/plan_file.h"

#define DEFAULT_BLOCKS 10
#define BLANKS " \t"
#define MINUS_SIGN "\u2212"

/* Unlike KEY_TEXT, it may be "". */
static int parse_text(char *value, void *field, struct error *error)
{
	(void)error;
	ini_strip_text_comment(value);
	text_set(field, PLAN_TEXT_BYTES, "%s", ini_unquote(value));
	return 0;
}

static int parse_word(char *value, void *field, struct error *error)
{
	if (strpbrk(value, BLANKS))
		return error_set(
			error,
			"\"%.60s\" holds a space, which a name cannot; join its words with _, or put a comma between the names of a list",
			value);
	if (!*value || strlen(value) >= METRIC_NAME_BYTES)
		return error_set(error, "a name takes 1 to %d bytes", METRIC_NAME_BYTES - 1);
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

	if (quantity_parse_count(value, UINT32_MAX, version, error))
		return -1;
	if (*version > PLAN_VERSION)
		return error_set(error,
				 "this plan is of version %" PRIu64
				 ", newer than %d; upgrade pcie-gate",
				 *version, PLAN_VERSION);
	return 0;
}

static int parse_blocks(char *value, void *field, struct error *error)
{
	if (quantity_parse_count(value, PLAN_MAX_BLOCKS, field, error))
		return -1;
	if (*(uint64_t *)field < 2)
		return error_set(error, "an interval needs 2 or more");
	return 0;
}

static int parse_warmup(char *value, void *field, struct error *error)
{
	*(uint64_t *)field = 0;
	if (strcmp(value, "0"))
		return quantity_parse_count(value, PLAN_MAX_WARMUP, field, error);
	return 0;
}

static int parse_direction(char *value, void *field, struct error *error)
{
	return direction_parse(value, field, error);
}

static int parse_size(char *value, void *field, struct error *error)
{
	return quantity_parse_size(value, field, error);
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
			return error_set(
				error,
				"\"%.60s\" is ambiguous; put a space after each comma between items, and write numbers with no comma",
				text);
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
	for (unsigned int i = 0; i < list->count; i++) {
		ini_strip_comment(list->item[i]);
		if (parse_word(ini_unquote(list->item[i]), name, error))
			return -1;
	}
	return 0;
}

static int parse_change(const char *text, double *change, struct error *error)
{
	size_t minus = *text == '-';

	if (!strncmp(text, MINUS_SIGN, strlen(MINUS_SIGN)))
		minus = strlen(MINUS_SIGN);
	if (quantity_parse_percent(text + minus, change, error))
		return -1;
	if (!minus && *text != '+' && *change > 0)
		return error_set(
			error,
			"\"%.60s\" is ambiguous; write +%.60s for a rise, or a minus for a fall",
			text, text);
	if (minus && *change > 1)
		return error_set(error, "nothing can fall by over 100%%");
	*change *= minus ? -1 : 1;
	return 0;
}

/* Each ends with %, so a comma before that is a decimal comma. */
static int parse_changes(char *value, void *field, struct error *error)
{
	struct plan_changes *changes = field;

	for (char *text = value, *end; text; text = end) {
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

/* A required key is needed wherever its section is, but a plain A/B needs only its commands. */
static const struct ini_key plan_keys[] = {
	{ "experiment", "version", KEY_OPTIONAL, AT(version), .kind = KEY_OTHER,
	  .parse = parse_version },
	{ "experiment", "hypothesis", KEY_REQUIRED, AT(plan.hypothesis), .kind = KEY_OTHER_WHOLE,
	  "tags limit the rate", .parse = parse_text },
	{ "experiment", "preserves", KEY_REQUIRED, AT(plan.preserves), .kind = KEY_OTHER_WHOLE,
	  "the bytes that are moved", .parse = parse_text },
	{ "experiment", "verify", KEY_OPTIONAL, AT(plan.verify), .kind = KEY_COMMAND,
	  .max = PLAN_TEXT_BYTES },
	{ "experiment", "blocks", KEY_OPTIONAL, AT(plan.blocks), .kind = KEY_OTHER,
	  .parse = parse_blocks },
	{ "experiment", "repeats", KEY_OPTIONAL, AT(plan.repeats), .kind = KEY_COUNT,
	  .max = PLAN_MAX_REPEATS },
	{ "experiment", "warmup", KEY_OPTIONAL, AT(plan.warmup), .kind = KEY_OTHER,
	  .parse = parse_warmup },
	{ "experiment", "seed", KEY_OPTIONAL, AT(plan.seed), .kind = KEY_COUNT,
	  .max = PLAN_MAX_SEED },
	{ "experiment", "timeout", KEY_OPTIONAL, AT(plan.timeout_ps), .kind = KEY_TIME },
	{ "experiment", "device", KEY_OPTIONAL, AT(plan.device), .kind = KEY_OTHER,
	  .parse = parse_word },
	{ "experiment", "probe", KEY_OPTIONAL, AT(plan.probe), .kind = KEY_COMMAND,
	  .max = PLAN_TEXT_BYTES },
	{ "experiment", "direction", KEY_OPTIONAL, AT(plan.choice.direction), .kind = KEY_OTHER,
	  .parse = parse_direction },
	{ "experiment", "transfer", KEY_OPTIONAL, AT(plan.choice.transfer_bytes), .kind = KEY_OTHER,
	  .parse = parse_size },
	{ "control", "command", KEY_REQUIRED, AT(plan.control.command), .kind = KEY_COMMAND,
	  "./dma-test", .max = PLAN_TEXT_BYTES },
	{ "control", "setup", KEY_OPTIONAL, AT(plan.control.setup), .kind = KEY_COMMAND,
	  .max = PLAN_TEXT_BYTES },
	{ "treatment", "command", KEY_REQUIRED, AT(plan.treatment.command), .kind = KEY_COMMAND,
	  "./dma-test --new", .max = PLAN_TEXT_BYTES },
	{ "treatment", "setup", KEY_OPTIONAL, AT(plan.treatment.setup), .kind = KEY_COMMAND,
	  .max = PLAN_TEXT_BYTES },
	{ "outcome", "metric", KEY_REQUIRED, AT(outcome), .kind = KEY_OTHER, "rate",
	  .parse = parse_word },
	{ "outcome", "change", KEY_REQUIRED, AT(plan.change), .kind = KEY_OTHER, "+20%",
	  .parse = parse_changes },
	{ "mediators", "up", KEY_OPTIONAL, AT(up), .kind = KEY_OTHER_WHOLE,
	  .parse = parse_metrics },
	{ "mediators", "down", KEY_OPTIONAL, AT(down), .kind = KEY_OTHER_WHOLE,
	  .parse = parse_metrics },
	{ "negative control", "metric", KEY_OPTIONAL, AT(negative_metric), .kind = KEY_OTHER,
	  .parse = parse_word },
	{ "negative control", "command", KEY_OPTIONAL, AT(plan.negative.command),
	  .kind = KEY_COMMAND, .max = PLAN_TEXT_BYTES },
	{ "negative control", "setup", KEY_OPTIONAL, AT(plan.negative.setup), .kind = KEY_COMMAND,
	  .max = PLAN_TEXT_BYTES },
	{ "negative control", "tolerance", KEY_OPTIONAL, AT(plan.tolerance), .kind = KEY_PERCENT },
	{ "levels", "name", KEY_OPTIONAL, AT(plan.level_name), .kind = KEY_OTHER,
	  .parse = parse_level_name },
	{ "levels", "values", KEY_REQUIRED, AT(plan.levels), .kind = KEY_OTHER_WHOLE, "64, 256",
	  .parse = parse_list },
	{ "dose", "command", KEY_REQUIRED, AT(plan.dose.command), .kind = KEY_COMMAND,
	  "./dma-test --delay {delay}", .max = PLAN_TEXT_BYTES },
	{ "dose", "setup", KEY_OPTIONAL, AT(plan.dose.setup), .kind = KEY_COMMAND,
	  .max = PLAN_TEXT_BYTES },
	{ "dose", "delays", KEY_REQUIRED, AT(plan.delays), .kind = KEY_OTHER_WHOLE,
	  "0ns, 250ns, 500ns", .parse = parse_list },
	{ "dose", "predicted", KEY_OPTIONAL, AT(plan.response), .kind = KEY_OTHER,
	  .parse = parse_changes },
	{ "dose", "adds_to", KEY_OPTIONAL, AT(adds_to_ps), .kind = KEY_TIME },
	{},
};

_Static_assert(ARRAY_SIZE(plan_keys) <= INI_MAX_KEYS, "raise INI_MAX_KEYS");

static int read_draft(struct lines *lines, struct plan_draft *draft, struct error *error)
{
	struct plan *plan = &draft->plan;
	unsigned int line;

	plan->blocks = DEFAULT_BLOCKS;
	plan->repeats = 1;
	plan->warmup = 1;
	plan->tolerance = NAN;
	TEXT_SET(plan->level_name, "level");
	draft->form = (struct ini_form){ plan_keys, .owner = draft };
	if (ini_file_read(lines, ini_form_take, &draft->form, plan->sha256, error))
		return -1;
	if (!plan_draft_finish(draft, &line, error))
		return 0;
	if (line)
		return error_prefix(error, "%s:%u: ", lines_name(lines), line);
	return error_prefix(error, "%s: ", lines_name(lines));
}

/* Takes @lines, which is NULL after an error, and closes it. */
static int read_plan(struct lines *lines, struct plan *plan, struct error *error)
{
	struct plan_draft *draft;
	int failed;

	if (!lines)
		return -1;
	draft = xcalloc(1, sizeof(*draft));
	failed = read_draft(lines, draft, error);
	if (!failed)
		*plan = draft->plan;
	free(draft);
	lines_close(lines);
	return failed;
}

int plan_file_read(const char *file, struct plan *plan, struct error *error)
{
	return read_plan(lines_open(file, INI_FILE_MAX_LINE, error), plan, error);
}

int plan_text_read(const char *text, struct plan *plan, struct error *error)
{
	int fd = memfd_create("plan", MFD_CLOEXEC), failed;
	const char *cause;

	if (fd < 0 || dprintf(fd, "%s", text) < 0 || lseek(fd, 0, SEEK_SET))
		failed = error_set(error, "cannot hold the plan in memory: %s", strerror(errno));
	else
		failed = read_plan(lines_attach(fd, "", INI_FILE_MAX_LINE, error), plan, error);
	if (fd >= 0)
		close(fd);
	/* The user never saw the text, so its lines' numbers would say nothing. */
	cause = failed && *error->text == ':' ? strchr(error->text, ' ') : NULL;
	if (cause)
		memmove(error->text, cause + 1, strlen(cause));
	return failed;
}
