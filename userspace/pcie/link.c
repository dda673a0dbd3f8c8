// SPDX-License-Identifier: GPL-2.0-or-later
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "pcie/link.h"

static const double speeds_gts[LINK_MAX_GENERATION + 1] = { NAN, 2.5, 5, 8, 16, 32, 64, 128 };

double link_speed_gts(struct link link)
{
	return link.generation <= LINK_MAX_GENERATION ? speeds_gts[link.generation] : NAN;
}

unsigned int link_generation_at(double gts)
{
	for (unsigned int generation = 1; generation <= LINK_MAX_GENERATION; generation++)
		if (speeds_gts[generation] == gts)
			return generation;
	return 0;
}

bool link_width_is_valid(unsigned int width)
{
	return width == 12 || (width && width <= 32 && !(width & (width - 1)));
}

bool link_equal(struct link a, struct link b)
{
	return a.generation == b.generation && a.width == b.width && a.flit == b.flit;
}

static bool take_word(const char **text, const char *word)
{
	if (strncmp(*text, word, strlen(word)))
		return false;
	*text += strlen(word);
	return true;
}

/* Takes a decimal number; strtod() would read the "0x16" of "4.0x16" as hex. */
static double take_number(const char **text)
{
	size_t length = strspn(*text, "0123456789.");
	char digits[16], *end;
	double number = strtod(TEXT_SET(digits, "%.*s", (int)length, *text), &end);

	*text += length;
	return *end || !(number < 1000) ? 0 : number;
}

int link_parse(const char *text, struct link *link, struct error *error)
{
	char squeezed[64] = "";
	const char *rest = squeezed;
	double speed, width = 0;
	bool named;

	for (const char *c = text; *c; c++)
		if (!isspace((unsigned char)*c) && *c != ',')
			TEXT_ADD(squeezed, "%c", tolower((unsigned char)*c));
	named = take_word(&rest, "pcie");
	named |= take_word(&rest, "gen");
	speed = take_number(&rest);
	*link = (struct link){};
	if (take_word(&rest, "gt/s"))
		link->generation = link_generation_at(speed);
	else if (named && speed <= LINK_MAX_GENERATION && speed == floor(speed))
		link->generation = (unsigned int)speed;
	if (take_word(&rest, "x") || take_word(&rest, "\u00d7"))
		width = take_number(&rest);
	link->width = width == floor(width) ? (unsigned int)width : 0;
	link->flit = STATE_OFF;
	if (take_word(&rest, "flit") || link->generation >= LINK_FIRST_FLIT_ONLY_GENERATION)
		link->flit = STATE_ON;
	if (*rest || !link->generation || !link_width_is_valid(link->width))
		return error_set(error, "\"%.60s\" is not a link; write it as gen4 x16", text);
	return 0;
}

struct formatted link_format(struct link link)
{
	struct formatted out = {};

	if (!link.generation && !link.width)
		TEXT_SET(out.text, "unknown");
	else if (!link.generation)
		TEXT_SET(out.text, "x%u, speed unknown", link.width);
	else if (!link.width)
		TEXT_SET(out.text, "gen%u, width unknown", link.generation);
	else
		TEXT_SET(out.text, "gen%u x%u%s", link.generation, link.width,
			 link.flit == STATE_ON ? " flit" : "");
	return out;
}

double link_raw_rate(struct link link)
{
	return link.width ? link_speed_gts(link) * 1e9 / 8 * link.width : NAN;
}

double link_capacity(struct link link)
{
	double raw = link_raw_rate(link);

	if (link.generation <= 2)
		raw = raw * 8 / 10;
	if (link.flit == STATE_ON)
		return raw * 236 / 256;
	/* These speeds have no encoding but flits, and the status bit does not show them. */
	if (link.generation >= LINK_FIRST_FLIT_ONLY_GENERATION)
		return NAN;
	return link.generation <= 2 ? raw : raw * 128 / 130;
}

struct tlp_cost link_tlp_cost(struct link link, unsigned int address_bits, bool ecrc)
{
	/* Framing, sequence number and LCRC; a flit carries these once for all its TLPs. */
	unsigned int wrapping = (link.flit == STATE_ON ? 0 : 8) + (ecrc ? 4 : 0);

	return (struct tlp_cost){
		.request = wrapping + (address_bits > 32 ? 16 : 12),
		.completion = wrapping + 12,
	};
}

double link_bytes_for(uint64_t bytes, unsigned int piece, unsigned int cost)
{
	if (!piece)
		return NAN;
	return ceil((double)bytes / 4) * 4 + ceil((double)bytes / piece) * cost;
}
