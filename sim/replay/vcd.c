// SPDX-License-Identifier: GPL-2.0-or-later
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

#include "base/alloc.h"
#include "os/lines.h"
#include "vcd.h"

#define MAX_LINE (1 << 20)
#define MAX_DECLARATIONS 10000000
#define MAX_WORD 1024
#define MAX_PATH 4096
#define MAX_PARTS (VCD_MAX_SIGNALS * VCD_MAX_BITS)

struct part {
	const char *code;
	struct vcd_signal *signal;
	unsigned int low, bits;
};

struct vcd {
	struct lines *lines;
	struct line line;
	char *rest; /* of that line */
	uint64_t tick_fs, ticks, next_ticks;
	bool ended;

	char path[MAX_PATH];
	char **scopes;
	struct vcd_variable *variables;
	size_t scope_count, variable_count;

	struct vcd_signal signals[VCD_MAX_SIGNALS];
	struct part parts[MAX_PARTS];
	unsigned int signal_count, part_count;
	char digits[VCD_MAX_BITS]; /* the last of a value, kept while its code is read */
};

static int at_line(const struct vcd *vcd, struct error *error)
{
	return error_prefix(error, "%s:%" PRIu64 ": ", vcd_name(vcd), vcd->line.number);
}

static int cut_short(const struct vcd *vcd, const char *where, struct error *error)
{
	error_set(error, "the file is cut short: it ends inside %s", where);
	return at_line(vcd, error);
}

/* Returns 1 for a word, which lasts until the next call, 0 at the end, or -1. */
static int next_word(struct vcd *vcd, char **word, struct error *error)
{
	do {
		while (!vcd->rest) {
			int got = lines_next(vcd->lines, &vcd->line, error);

			if (got <= 0)
				return got;
			/* Half of a code or a time is another one, and no simulator ends so. */
			if (!vcd->line.ended)
				return cut_short(vcd, "a line", error);
			vcd->rest = vcd->line.text;
		}
		*word = strsep(&vcd->rest, " \t");
	} while (!**word);
	return 1;
}

static int need_word(struct vcd *vcd, char **word, const char *where, struct error *error)
{
	int got = next_word(vcd, word, error);

	if (!got)
		return cut_short(vcd, where, error);
	return got < 0 ? -1 : 0;
}

/* Joins the words up to $end with spaces, and drops what does not fit. */
static int read_command(struct vcd *vcd, const char *where, char text[MAX_WORD],
			struct error *error)
{
	char *word;

	for (*text = '\0'; !need_word(vcd, &word, where, error);) {
		if (!strcmp(word, "$end"))
			return 0;
		text_add(text, MAX_WORD, "%s%s", *text ? " " : "", word);
	}
	return -1;
}

/* Keeps room for one more, and doubles it when @count reaches a power of two. */
static void *grow(void *array, size_t count, size_t size)
{
	return count & (count - 1) ? array : must_have(reallocarray(array, 2 * count + 2, size));
}

static int take_timescale(struct vcd *vcd, const char *text, struct error *error)
{
	static const char *const units[] = { "fs", "ps", "ns", "us", "ms", "s" };
	char *unit;
	uint64_t fs = strtoull(text, &unit, 10);
	bool in_range = fs >= 1 && fs <= 1000;

	for (size_t i = 0; i < ARRAY_SIZE(units) && in_range; i++, fs *= 1000)
		if (!strcmp(unit + (*unit == ' '), units[i])) {
			vcd->tick_fs = fs;
			return 0;
		}
	return error_set(error, "\"%.60s\" is not a timescale", text);
}

/* Goes into the scope called @name, or out of this one if that is NULL. */
static void change_scope(struct vcd *vcd, const char *name)
{
	/* A name may hold a dot, so spaces stand for the levels until the path is saved. */
	char *saved;

	if (name)
		TEXT_ADD(vcd->path, " %s", name);
	else
		*(strrchr(vcd->path, ' ') ?: vcd->path) = '\0';
	saved = must_have(strdup(vcd->path + !!*vcd->path));
	for (char *space = saved; (space = strchr(space, ' '));)
		*space = '.';
	vcd->scopes = grow(vcd->scopes, vcd->scope_count, sizeof(*vcd->scopes));
	vcd->scopes[vcd->scope_count++] = saved;
}

/* "wire 8 F arlen [7:0]", perhaps with no space before the range, or with none. */
static int take_variable(struct vcd *vcd, char *text, struct error *error)
{
	struct vcd_variable variable = { .scope = vcd->scopes[vcd->scope_count - 1] };
	const char *size, *code;
	unsigned int left, right;
	char *range;

	text = strchr(text, ' ');
	if (text)
		text++;
	size = strsep(&text, " ");
	code = strsep(&text, " ");
	if (!text)
		return error_set(error, "a $var lacks its size, its code or its name");
	variable.bits = (unsigned int)MIN(strtoul(size, NULL, 10), MAX_LINE);
	range = strrchr(text, '[');
	if (range) {
		int ends = sscanf(range, "[%6u:%6u", &left, &right);

		if (ends > 0)
			variable.low = ends == 2 ? MIN(left, right) : left;
		*range = '\0';
	}
	variable.name = must_have(strdup(strsep(&text, " ")));
	variable.code = must_have(strdup(code));
	vcd->variables = grow(vcd->variables, vcd->variable_count, sizeof(variable));
	vcd->variables[vcd->variable_count++] = variable;
	vcd->variables[vcd->variable_count] = (struct vcd_variable){};
	return 0;
}

static int take_declaration(struct vcd *vcd, const char *command, char *text, struct error *error)
{
	if (vcd->scope_count + vcd->variable_count > MAX_DECLARATIONS)
		return error_set(error, "there are over %d scopes and signals; dump the bus alone",
				 MAX_DECLARATIONS);
	if (!strcmp(command, "$timescale"))
		return take_timescale(vcd, text, error);
	if (!strcmp(command, "$var"))
		return take_variable(vcd, text, error);
	if (!strcmp(command, "$scope"))
		change_scope(vcd, (strrchr(text, ' ') ?: " ") + 1);
	else if (!strcmp(command, "$upscope"))
		change_scope(vcd, NULL);
	return 0;
}

static int read_declarations(struct vcd *vcd, struct error *error)
{
	char command[32], text[MAX_WORD], *word;

	change_scope(vcd, NULL);
	do {
		if (need_word(vcd, &word, "the declarations", error))
			return -1;
		if (*word != '$') {
			error_set(error, "this is not a VCD: \"%.30s\" is no declaration", word);
			return at_line(vcd, error);
		}
		TEXT_SET(command, "%s", word);
		if (read_command(vcd, "the declarations", text, error))
			return -1;
		if (take_declaration(vcd, command, text, error))
			return at_line(vcd, error);
	} while (strcmp(command, "$enddefinitions"));
	if (!vcd->tick_fs)
		return error_set(error, "%s has no $timescale", vcd_name(vcd));
	return vcd->variables ? 0 : error_set(error, "%s has no signals", vcd_name(vcd));
}

struct vcd *vcd_open(const char *file, struct error *error)
{
	struct vcd *vcd = xcalloc(1, sizeof(*vcd));

	vcd->lines = lines_open(file, MAX_LINE, error);
	if (vcd->lines && !read_declarations(vcd, error))
		return vcd;
	vcd_close(vcd);
	return NULL;
}

void vcd_close(struct vcd *vcd)
{
	for (size_t i = 0; i < vcd->scope_count; i++)
		free(vcd->scopes[i]);
	for (size_t i = 0; i < vcd->variable_count; i++) {
		free(vcd->variables[i].name);
		free(vcd->variables[i].code);
	}
	free(vcd->scopes);
	free(vcd->variables);
	lines_close(vcd->lines);
	free(vcd);
}

const struct vcd_variable *vcd_variables(const struct vcd *vcd)
{
	return vcd->variables;
}

static bool same_vector(const struct vcd_variable *a, const struct vcd_variable *b)
{
	return !strcmp(a->name, b->name) && !strcmp(a->scope, b->scope);
}

const struct vcd_signal *vcd_watch(struct vcd *vcd, const struct vcd_variable *variable,
				   struct error *error)
{
	struct vcd_signal *signal = &vcd->signals[vcd->signal_count++];
	unsigned int low = variable->low;

	TEXT_SET(signal->name, "%s%s%s", variable->scope, *variable->scope ? "." : "",
		 variable->name);
	for (const struct vcd_variable *at = vcd->variables; at->name; at++)
		if (same_vector(at, variable))
			low = MIN(low, at->low);
	for (const struct vcd_variable *at = vcd->variables; at->name; at++) {
		if (!same_vector(at, variable))
			continue;
		signal->bits = MAX(signal->bits, at->low - low + at->bits);
		if (!at->bits || signal->bits > VCD_MAX_BITS || vcd->part_count == MAX_PARTS) {
			error_set(error, "%s: %s does not have 1 to %d bits", vcd_name(vcd),
				  signal->name, VCD_MAX_BITS);
			return NULL;
		}
		vcd->parts[vcd->part_count++] =
			(struct part){ at->code, signal, at->low - low, at->bits };
	}
	for (unsigned int bit = 0; bit < signal->bits; bit++)
		setbit(signal->next.unknown, bit);
	signal->changed = true;
	return signal;
}

/* Leading zeros are left out, and so are leading unknowns. L and H are VHDL's weak 0 and 1. */
static void set_part(const struct part *part, const char *digits, size_t count)
{
	struct vcd_value *value = &part->signal->next;
	char leading = strchr("1hH", *digits) ? '0' : *digits;

	for (unsigned int i = 0; i < part->bits; i++) {
		char digit = i < count ? digits[count - 1 - i] : leading;
		unsigned int bit = part->low + i;

		clrbit(value->bits, bit);
		clrbit(value->unknown, bit);
		if (digit == '1' || (digit | ' ') == 'h')
			setbit(value->bits, bit);
		else if (digit != '0' && (digit | ' ') != 'l')
			setbit(value->unknown, bit);
	}
	part->signal->changed = true;
}

static void set_code(struct vcd *vcd, const char *code, const char *digits, size_t count)
{
	for (const struct part *part = vcd->parts; part < vcd->parts + vcd->part_count; part++)
		if (*part->code == *code && !strcmp(part->code, code))
			set_part(part, digits, count);
}

static int take_change(struct vcd *vcd, char *word, struct error *error)
{
	size_t length = strlen(word), count = MIN(length - 1, sizeof(vcd->digits));
	bool is_vector = strchr("bB", *word);

	if (count && strchr("01xXzZuUwWlLhH-", *word)) {
		set_code(vcd, word + 1, word, 1);
		return 0;
	}
	if (!strchr("bBrRsS", *word) || (is_vector && !count)) {
		error_set(error, "\"%.30s\" is no time and no change of a value", word);
		return at_line(vcd, error);
	}
	memcpy(vcd->digits, word + length - count, count);
	if (need_word(vcd, &word, "a change of a value", error))
		return -1;
	if (is_vector)
		set_code(vcd, word, vcd->digits, count);
	return 0;
}

static int take_time(struct vcd *vcd, const char *word, struct error *error)
{
	char *end;

	errno = 0;
	vcd->next_ticks = strtoull(word + 1, &end, 10);
	if (!errno && !*end && word[1] >= '0' && vcd->next_ticks >= vcd->ticks)
		return 0;
	error_set(error, "\"%.30s\" is no time after #%" PRIu64, word, vcd->ticks);
	return at_line(vcd, error);
}

/* Reads the changes of one time, up to a later one or the end. */
static int read_changes(struct vcd *vcd, struct error *error)
{
	char text[MAX_WORD], *word;
	int result = 0;

	vcd->ticks = vcd->next_ticks;
	while (!result && !vcd->ended && vcd->next_ticks == vcd->ticks) {
		int got = next_word(vcd, &word, error);

		vcd->ended = !got;
		if (got <= 0)
			result = got;
		else if (*word == '#')
			result = take_time(vcd, word, error);
		else if (!strcmp(word, "$comment"))
			result = read_command(vcd, "a comment", text, error);
		else if (*word != '$') /* $dumpvars and its like only bracket changes */
			result = take_change(vcd, word, error);
	}
	return result;
}

int vcd_next_edge(struct vcd *vcd, const struct vcd_signal *clock, struct error *error)
{
	do {
		for (unsigned int i = 0; i < vcd->signal_count; i++) {
			if (vcd->signals[i].changed)
				vcd->signals[i].value = vcd->signals[i].next;
			vcd->signals[i].changed = false;
		}
		if (vcd->ended)
			return 0;
		if (read_changes(vcd, error))
			return -1;
	} while (*clock->value.bits || *clock->value.unknown || !*clock->next.bits);
	return 1;
}

uint64_t vcd_ticks(const struct vcd *vcd)
{
	return vcd->ticks;
}

uint64_t vcd_tick_fs(const struct vcd *vcd)
{
	return vcd->tick_fs;
}

const char *vcd_name(const struct vcd *vcd)
{
	return lines_name(vcd->lines);
}
