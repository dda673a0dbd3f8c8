// SPDX-License-Identifier: GPL-2.0-or-later
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "inspect/lspci_words.h"
#include "pcie/link.h"

#define HEX_DIGITS "0123456789abcdefABCDEF"
#define LONGEST_WORD 40
#define KEYWORD_SLOTS 512

struct keyword {
	const char *text;
	unsigned int length;
	enum word_kind kind;
};

#define KEYWORD(name, text) { text, sizeof(text) - 1, W_##name },
/* clang-format off */
static const struct keyword keywords[] = {
	KEYWORDS(KEYWORD)
	KEYWORD(REMARK, "ok") KEYWORD(REMARK, "strange") KEYWORD(REMARK, "overdriven")
	KEYWORD(PROSE, "the") KEYWORD(PROSE, "this") KEYWORD(PROSE, "is") KEYWORD(PROSE, "my")
	KEYWORD(PROSE, "here") KEYWORD(PROSE, "shows") KEYWORD(PROSE, "says") KEYWORD(PROSE, "but")
	KEYWORD(PROSE, "its") KEYWORD(PROSE, "output") KEYWORD(PROSE, "grep")
};

/* clang-format on */

static size_t hash(const char *text, unsigned int length)
{
	return ((text[0] | 32) * 37 + (text[length - 1] | 32) * 5 + length) % KEYWORD_SLOTS;
}

static enum word_kind keyword_kind(const char *text, unsigned int length)
{
	/* An open hash table, filled on first use: every word of the input comes here. */
	static const struct keyword *slots[KEYWORD_SLOTS];
	static bool filled;
	size_t slot;

	for (size_t i = 0; !filled && i < ARRAY_SIZE(keywords); i++) {
		for (slot = hash(keywords[i].text, keywords[i].length); slots[slot];)
			slot = (slot + 1) % ARRAY_SIZE(slots);
		slots[slot] = &keywords[i];
	}
	filled = true;
	for (slot = hash(text, length); slots[slot]; slot = (slot + 1) % ARRAY_SIZE(slots))
		if (slots[slot]->length == length && !strncasecmp(slots[slot]->text, text, length))
			return slots[slot]->kind;
	return W_OTHER;
}

/* Takes @least to @most hex digits, and then @end unless that is 0. */
static bool take_hex(const char **text, size_t least, size_t most, char end, unsigned int *value)
{
	size_t length = 0;

	while (length <= most && isxdigit((unsigned char)(*text)[length]))
		length++;
	if (length < least || length > most || (end && (*text)[length] != end))
		return false;
	*value = strtoul(*text, NULL, 16);
	*text += length + !!end;
	return true;
}

static bool take_devfn(const char **text, struct address *address)
{
	const char *rest = *text;
	unsigned int slot, function;

	if (!take_hex(&rest, 1, 2, '.', &slot) || !take_hex(&rest, 1, 1, 0, &function) ||
	    slot > 31 || function > 7 || isalnum((unsigned char)*rest))
		return false;
	address->devfn = slot << 3 | function;
	*text = rest;
	return true;
}

static bool take_bus_devfn(const char **text, struct address *address)
{
	const char *rest = *text;
	unsigned int bus;

	if (!take_hex(&rest, 1, 2, ':', &bus) || !take_devfn(&rest, address))
		return false;
	address->bus = bus;
	*text = rest;
	return true;
}

/* Also the paths of lspci -P and -PP, whose last step is the function. */
static const char *take_address(const char *text, struct word *word)
{
	unsigned int domain = 0;

	take_hex(&text, 4, 8, ':', &domain);
	word->address.domain = domain;
	if (!take_bus_devfn(&text, &word->address))
		return NULL;
	word->kind = W_ADDRESS;
	for (const char *step = text + 1; *text == '/'; text = step++)
		if (take_bus_devfn(&step, &word->address))
			word->kind = W_ADDRESS;
		else if (take_devfn(&step, &word->address))
			word->kind = W_PATH;
		else
			break;
	return text;
}

static bool is_letter_or_digit(char c)
{
	return (c >= '0' && c <= '9') || ((c | 32) >= 'a' && (c | 32) <= 'z');
}

/* In "-vvs01:00.0", the options end where the address starts. */
static const char *word_end(const char *text, bool is_option)
{
	const char *end = text;

	while (is_letter_or_digit(*end) ||
	       ((*end == '.' || *end == '/') && is_letter_or_digit(end[1]))) {
		if (is_option && *end == 's' && isxdigit((unsigned char)end[1]) &&
		    end[1 + strspn(end + 1, HEX_DIGITS)] == ':')
			return end + 1;
		end++;
	}
	return end;
}

static void classify_number(struct word *word)
{
	size_t digits = strspn(word->text, "0123456789.");
	const char *unit = word->text + digits + (word->text[digits] == ' ');
	bool transfers = !strncasecmp(unit, "GT/s", 4);

	if (transfers || !strncmp(unit, "Gb/s", 4)) {
		word->kind = transfers ? W_GTS : W_GBS;
		word->value = link_generation_at(strtod(word->text, NULL));
		word->length = unit + 4 - word->text;
		word->hex = -1;
	} else if (word->length < 6 && strspn(word->text, "0123456789") == word->length) {
		word->kind = W_NUMBER;
		for (unsigned int i = 0; i < word->length; i++)
			word->value = word->value * 10 + word->text[i] - '0';
	}
}

static int hex_value(char digit)
{
	return (digit & 15) + (digit >> 6) * 9;
}

static void classify(struct word *word)
{
	const char *text = word->text;

	word->hex = word->length <= 3 ? 0 : -1;
	for (unsigned int i = 0; i < word->length && word->hex >= 0; i++)
		word->hex = isxdigit(text[i]) ? word->hex * 16 + hex_value(text[i]) : -1;
	word->kind = word->hex < 0 ? keyword_kind(text, word->length) : W_OTHER;
	if (word->kind == W_OTHER && isdigit(*text)) {
		classify_number(word);
	} else if ((*text | 32) == 'x' && word->length > 1 && word->length <= 4 &&
		   strspn(text + 1, "0123456789") == word->length - 1) {
		word->kind = W_LANES;
		word->value = strtoul(text + 1, NULL, 10);
	}
}

bool word_next(const char *line, const char **rest, struct word *word)
{
	const char *text = *rest, *end;

	while (*text && !is_letter_or_digit(*text))
		text++;
	if (!*text)
		return false;
	*word = (struct word){ .text = text,
			       .hex = -1,
			       .before = (char)(text > line ? text[-1] : 0) };
	end = word_end(text, word->before == '-');
	word->length = end - text;
	end = *end == ':' && isxdigit((unsigned char)end[1]) ? take_address(text, word) : NULL;
	if (end)
		word->length = end - text;
	else
		classify(word);
	*rest = text + word->length;
	word->after = **rest;
	return true;
}

bool word_take_bytes(const char **rest, uint8_t *bytes, size_t count)
{
	const char *text = *rest;

	for (size_t i = 0; i < count; i++, text += 3) {
		if (*text != ' ' || !isxdigit((unsigned char)text[1]) ||
		    !isxdigit((unsigned char)text[2]))
			return false;
		bytes[i] = hex_value(text[1]) << 4 | hex_value(text[2]);
	}
	if (*text)
		return false;
	*rest = text;
	return true;
}

static size_t chunk_before(const char *text, size_t length)
{
	size_t size = 0;

	while (size < length && size <= LONGEST_WORD &&
	       !isblank((unsigned char)text[length - size - 1]))
		size++;
	return size;
}

/* A line may well end in a digit and the next start with one, so numbers need more proof. */
static bool matters(const struct word *word, const char *left, size_t left_length, const char *rest)
{
	size_t near = left_length < LONGEST_WORD ? left_length : LONGEST_WORD;

	if (word->kind > W_PROSE || word->kind == W_REMARK)
		return true;
	if (word->after == ':' || word->after == '-')
		return false;
	if (word->kind == W_LANES && left[left_length - 1] == 'x')
		return link_width_is_valid(word->value);
	if (word->kind == W_LANES)
		return word->value != 12 && link_width_is_valid(word->value) &&
		       (*rest == ',' || !rest[strspn(rest, " ")] || !strncmp(rest, " (", 2) ||
			!strncmp(rest + strspn(rest, " \t"), "Lnk", 3));
	if (word->kind == W_GTS || word->kind == W_GBS)
		return word->value;
	if (word->kind == W_NUMBER && word->length > 2 && word->after != ',')
		return word->value % 128 == 0 && memmem(left + left_length - near, near, "Max", 3);
	return word->kind == W_NUMBER || (word->hex >= 0 && word->length == 2);
}

static bool is_row_offset(const char *text, size_t length)
{
	return (length == 3 || length == 4) && !strncmp(text + length - 2, "0: ", 3) &&
	       isxdigit((unsigned char)text[0]) && isxdigit((unsigned char)text[1]);
}

bool word_is_split(const char *left, size_t left_length, const char *right)
{
	size_t tail = chunk_before(left, left_length), head = strcspn(right, " \t");
	char joined[2 * LONGEST_WORD + 1];
	const char *rest = joined, *seam = joined + tail;
	struct word word;

	if (is_row_offset(right, head))
		return false;
	if (!tail || !head || tail > LONGEST_WORD || head > LONGEST_WORD)
		return false;
	/* No line starts with a lone colon: it ends a label or a class. */
	if (head == 1 && *right == ':')
		return true;
	*(char *)mempcpy(mempcpy(joined, left + left_length - tail, tail), right, head) = '\0';
	while (word_next(joined, &rest, &word) && word.text < seam) {
		if (rest > seam)
			return matters(&word, left, left_length, right + (rest - seam));
		/* A flag and its sign. A diff's mark is no sign. */
		if (rest == seam && head <= 2 && (head == 1 || right[1] == ','))
			return (*seam == '+' || *seam == '-') && !islower(*word.text) &&
			       word.hex < 0 && right[1] != '\t' && strncmp(right + 1, "  ", 2);
	}
	return false;
}
