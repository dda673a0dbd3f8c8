// SPDX-License-Identifier: GPL-2.0-or-later
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "inspect/lspci_split.h"

/* How many words may lie between an address and its class's colon, or "lspci" and its -s. */
#define CLASS_WORDS 8
#define COMMAND_WORDS 8
#define NAME_WORDS 24

#define ORDERED_FIELDS (BIT(FIELD_UNORDERED) - 1)
#define REGISTER_FIELDS (BIT(FIELD_GAP) - 1)

static bool is_named(const struct record *record)
{
	return record->has_address && record->claim >= CLAIM_COMMAND;
}

static bool is_bare(const struct record *record)
{
	return !(record->stated.fields & REGISTER_FIELDS);
}

static int emit(struct splitter *splitter, const struct record *record, bool with_dump,
		struct error *error)
{
	struct function function = { .origin = with_dump ? ORIGIN_HEX : ORIGIN_TEXT };

	if (with_dump)
		config_decode_dump(&splitter->dump, &function);
	stated_apply(&record->stated, &function);
	if (!with_dump && record->claim != CLAIM_HEADER && !function_is_of_interest(&function))
		return 0;
	function.has_address = is_named(record);
	function.hop.address = function.has_address ? record->address : (struct address){};
	function.line = record->line;
	if (record->claim == CLAIM_HEADER)
		memcpy(function.name, record->name, sizeof(function.name));
	return inventory_add(splitter->inventory, &function, error);
}

/* As when one command shows LnkCap and the next LnkSta, or someone swapped the two lines. */
static bool adds_to(const struct record *record, const struct record *earlier)
{
	if (record->stated.value[FIELD_LOGGED] || earlier->stated.value[FIELD_LOGGED])
		return false;
	if (record->stated.fields & earlier->stated.fields ||
	    earlier->stated.fields & (BIT(FIELD_END) | BIT(FIELD_GAP)))
		return false;
	if (record->claim == CLAIM_REORDERED)
		return true;
	if (record->claim == CLAIM_HEADER && !is_bare(earlier) && *record->name)
		return false;
	return record->has_address && is_named(earlier) &&
	       address_equal(record->address, earlier->address);
}

static void absorb(struct record *record, const struct record *earlier)
{
	struct stated stated = record->stated;

	if (record->claim != CLAIM_HEADER)
		*record = *earlier;
	for (unsigned int i = 0; i < FIELD_COUNT; i++)
		record->stated.value[i] = stated.value[i] ?: earlier->stated.value[i];
	record->stated.fields = stated.fields | earlier->stated.fields;
}

static int start_record(struct splitter *splitter, enum claim claim, struct error *error)
{
	struct record *record = &splitter->record;
	int status = 0;

	/* A command says nothing until its address has come. */
	if (record->claim || record->stated.fields || splitter->dump.end) {
		if (adds_to(record, &splitter->earlier))
			absorb(record, &splitter->earlier);
		else
			status = emit(splitter, &splitter->earlier, false, error);
		splitter->earlier = *record;
	}
	if (splitter->dump.end) {
		if (!status)
			status = emit(splitter, record, true, error);
		splitter->earlier = (struct record){ .stated.fields = BIT(FIELD_END) };
		config_dump_clear(&splitter->dump);
	}
	*record = (struct record){ .claim = claim,
				   .line = splitter->line,
				   .first_word = splitter->phrases.count };
	return status;
}

static uint64_t words_in_record(const struct splitter *splitter)
{
	return splitter->phrases.count - splitter->record.first_word;
}

/* The first of the fields that lspci prints on one line with @field. */
static enum field first_of_line(enum field field)
{
	if (field >= FIELD_SPEED && field <= FIELD_MARKED_NARROW)
		return FIELD_SPEED;
	if (field == FIELD_MAX_WIDTH)
		return FIELD_MAX_SPEED;
	return field == FIELD_MRRS ? FIELD_MPS : field;
}

/* Two reports side by side would be read as one, with the values of both. */
static int check_columns(struct splitter *splitter, enum field field, struct error *error)
{
	if (splitter->value_line == splitter->line && field == first_of_line(splitter->value_field))
		splitter->doubled |= BIT(field);
	splitter->value_line = splitter->line;
	splitter->value_field = field;
	if (splitter->doubled & (splitter->doubled - 1))
		return error_set(
			error, "this looks like two reports side by side; put one below the other");
	return 0;
}

static int take_statement(struct splitter *splitter, struct statement statement,
			  struct error *error)
{
	struct record *record = &splitter->record;
	uint32_t bit = BIT(statement.field), seen = record->stated.fields;
	bool is_register = bit & REGISTER_FIELDS;
	int status = is_register ? check_columns(splitter, statement.field, error) : 0;

	if (statement.field == FIELD_VIRTUAL &&
	    (record->claim != CLAIM_HEADER || seen || words_in_record(splitter) > NAME_WORDS))
		return 0;
	if (status)
		return status;
	if (is_register && (seen & (bit | BIT(FIELD_END) | BIT(FIELD_GAP)) || splitter->dump.end))
		status = start_record(splitter, CLAIM_NONE, error);
	else if (seen & ORDERED_FIELDS & -bit)
		status = start_record(splitter,
				      statement.field > FIELD_TYPE ? CLAIM_REORDERED : CLAIM_NONE,
				      error);
	if (!record->claim && !record->stated.fields)
		record->line = splitter->line;
	record->stated.fields |= bit;
	record->stated.value[statement.field] = statement.value;
	return status;
}

/* The kernel's line names its function, and ends where its last link does. */
static int take_detail(struct splitter *splitter, struct statement statement, struct error *error)
{
	struct record *record = &splitter->record;
	unsigned int *value = record->stated.value;

	if (record->stated.fields & BIT(FIELD_END) || value[statement.field] ||
	    (statement.field > FIELD_LOGGED && !value[FIELD_LOGGED]))
		return 0;
	value[statement.field] = statement.value;
	if (statement.field == FIELD_LOGGED)
		record->claim = CLAIM_COMMAND;
	if (statement.field == FIELD_LOGGED_FULL_WIDTH || statement.field == FIELD_LOGGED_MAX_WIDTH)
		return start_record(splitter, CLAIM_NONE, error);
	return 0;
}

static void keep_name(struct record *record, const char *text)
{
	static const char *const ends[] = { "\t", " (rev ", " (prog-if",
					    " Subsystem:", " Control:" };
	char name[2 * sizeof(record->name)] = ""; /* so that the last cut splits no character */

	text += strspn(text, ": \t");
	memcpy(name, text, strnlen(text, sizeof(name) - 1));
	for (size_t i = 0; i < ARRAY_SIZE(ends); i++)
		*(strstr(name, ends[i]) ?: strchr(name, '\0')) = '\0';
	for (size_t end = strlen(name); end && isspace((unsigned char)name[end - 1]);)
		name[--end] = '\0';
	text_set_printable(record->name, sizeof(record->name), name);
}

/* With two commands before any output, there is no telling whose output comes first. */
static enum claim command_claim(const struct splitter *splitter, struct address address)
{
	const struct record *earlier = &splitter->earlier;
	bool unanswered = earlier->is_selected && !earlier->stated.fields;

	if (unanswered &&
	    (earlier->claim == CLAIM_MENTION || !address_equal(earlier->address, address)))
		return CLAIM_MENTION;
	return CLAIM_COMMAND;
}

static int take_address(struct splitter *splitter, const struct word *word, bool first,
			bool is_selected, struct error *error)
{
	struct record *record = &splitter->record;

	/* A root complex's link declaration names other functions. */
	if (phrases_recall(&splitter->phrases, 1)->kind == W_ADDR)
		return 0;
	if (record->stated.value[FIELD_LOGGED_WIDTH] &&
	    phrases_recall(&splitter->phrases, 2)->kind == W_LINK) {
		record->stated.logged =
			(struct logged_link){ .has_place = true, .place = word->address };
		return 0;
	}
	if (start_record(splitter, CLAIM_MENTION, error))
		return -1;
	record->has_address = word->kind == W_ADDRESS;
	record->address = word->address;
	record->as_line = word->address.domain >> 12 ? strtoul(word->text, NULL, 10) : 0;
	if (is_selected) {
		record->is_selected = true;
		record->claim = command_claim(splitter, word->address);
		return 0;
	}
	record->leads = first && word->after != ')';
	keep_name(record, word->kind == W_PATH ? word->text : word->text + word->length);
	return 0;
}

/* A device line goes on with a class, such as "PCI bridge:", "Class 0604:" or "0604:". */
static int confirm_header(struct splitter *splitter, const struct word *word, bool ends_class,
			  struct error *error)
{
	struct record *record = &splitter->record;
	uint64_t position = words_in_record(splitter);
	bool is_label = word->kind == W_LNKCAP || word->kind == W_LNKSTA || word->kind == W_DEVCAP;
	char after_address = phrases_recall(&splitter->phrases, 1)->after;

	if (position == 1 && is_label) {
		*record->name = '\0';
		if (record->leads || (record->line == splitter->line && after_address != ')'))
			record->claim = CLAIM_HEADER;
		return 0;
	}
	if (position == 1)
		record->has_class =
			(!after_address || isblank((unsigned char)after_address)) &&
			(!islower(*word->text) ||
			 (word->length == 4 && strspn(word->text, "0123456789abcdef") == 4));
	if (position > CLASS_WORDS || is_label || word->kind == W_PROSE)
		record->has_class = false;
	if (!record->has_class || !ends_class)
		return 0;
	record->claim = CLAIM_HEADER;
	return check_columns(splitter, FIELD_NONE, error);
}

static int take_row(struct splitter *splitter, struct error *error)
{
	struct record *record = &splitter->record;

	if (splitter->row_number < splitter->dump.end && start_record(splitter, CLAIM_NONE, error))
		return -1;
	/* Dumps written by other tools may have anything after the address. */
	if (record->claim == CLAIM_MENTION && record->leads && !splitter->row_number &&
	    splitter->line <= record->line + 2)
		record->claim = CLAIM_HEADER;
	if (!record->claim && !record->stated.fields && !splitter->dump.end)
		record->line = splitter->line;
	splitter->value_line = splitter->line;
	splitter->value_field = FIELD_END;
	config_dump_add(&splitter->dump, splitter->row_number, splitter->row);
	return 0;
}

/* Returns 1 if @word is a byte of a hex row. A row that lacks a byte counts as missing. */
static int follow_row(struct splitter *splitter, const struct word *word, struct error *error)
{
	if (splitter->row_wanted && word->hex >= 0 && word->length == 2 && word->after != ':') {
		splitter->row[CONFIG_ROW_BYTES - splitter->row_wanted--] = word->hex;
		return !splitter->row_wanted && take_row(splitter, error) ? -1 : 1;
	}
	splitter->row_wanted = 0;
	if (word->after == ':' && word->hex >= 0 && word->length >= 2 &&
	    word->hex % CONFIG_ROW_BYTES == 0) {
		splitter->row_number = word->hex / CONFIG_ROW_BYTES;
		splitter->row_wanted = CONFIG_ROW_BYTES;
	}
	return 0;
}

/* After a plain listing and some talk, a value need not be of the last device listed. */
static bool leaves_listing(const struct splitter *splitter, const struct word *word)
{
	const struct record *record = &splitter->record, *earlier = &splitter->earlier;

	return word->kind == W_PROSE && record->claim == CLAIM_HEADER && !record->stated.fields &&
	       splitter->line > record->line && earlier->claim == CLAIM_HEADER &&
	       !earlier->stated.fields;
}

/* The 1190 of "1190:01:00.0" is no domain if line 1191 comes next. */
static void check_domain(struct record *record, const struct word *word)
{
	if (record->as_line >= 1000 && word->kind == W_NUMBER &&
	    word->value == record->as_line + 1 && (word->after == ':' || word->after == '-'))
		record->address.domain = 0;
}

static int take_word(struct splitter *splitter, const struct word *word, bool first,
		     struct error *error)
{
	struct statement statement = phrases_push(&splitter->phrases, word);
	const struct record *record = &splitter->record;
	uint64_t count = splitter->phrases.count;
	bool is_selected = splitter->selects;
	const char *end = word->text + word->length;

	splitter->selects = word->before == '-' && end[-1] == 's' && splitter->command_word &&
			    count - splitter->command_word <= COMMAND_WORDS;
	if (word->kind == W_ADDRESS || word->kind == W_PATH)
		return take_address(splitter, word, first, is_selected, error);
	if (word->kind == W_LSPCI && word->after != ':') {
		splitter->command_word = count;
		return start_record(splitter, CLAIM_NONE, error);
	}
	check_domain(&splitter->record, word);
	if (leaves_listing(splitter, word))
		return start_record(splitter, CLAIM_NONE, error);
	if (record->claim == CLAIM_MENTION && !record->is_selected && !record->stated.fields &&
	    confirm_header(splitter, word, end[*end == ']' || *end == ')'] == ':', error))
		return -1;
	if (statement.field >= FIELD_DETAILS)
		return take_detail(splitter, statement, error);
	return statement.field ? take_statement(splitter, statement, error) : 0;
}

int splitter_line(struct splitter *splitter, const char *text, uint64_t number, struct error *error)
{
	const char *rest = text;
	struct word word;

	splitter->line = number;
	for (bool first = true; word_next(text, &rest, &word); first = false) {
		int status = follow_row(splitter, &word, error);

		if (status < 0 || (!status && take_word(splitter, &word, first, error)))
			return -1;
		if (splitter->row_wanted != CONFIG_ROW_BYTES)
			continue;
		rest++;
		if (word_take_bytes(&rest, splitter->row, CONFIG_ROW_BYTES)) {
			splitter->row_wanted = 0;
			return take_row(splitter, error);
		}
	}
	return 0;
}

int splitter_break(struct splitter *splitter, struct error *error)
{
	splitter->row_wanted = 0;
	return start_record(splitter, CLAIM_NONE, error);
}

int splitter_finish(struct splitter *splitter, struct error *error)
{
	if (splitter_break(splitter, error))
		return -1;
	return emit(splitter, &splitter->earlier, false, error);
}
