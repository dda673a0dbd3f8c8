// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <regex.h>
#include <string.h>

#include "base/quantity.h"
#include "gate/claim.h"
#include "gate/contract.h"

enum meaning {
	HARMLESS,
	UNREADABLE,
	SHARE_OF_TARGET,
	PERCENT_ABOVE,
	MULTIPLE,
	RATE_ABOVE,
	RATE,
};

#define NUMBER "[0-9]+([.,][0-9]+)*(e[0-9]+)?"
#define PERCENT " ?(%|per ?cent\\>)"
#define TIMES " ?(x|times)\\>"
#define PER_SECOND " ?[kmgt]?i?(b|bits?|bytes?) ?(/ ?s|/ ?sec|ps)\\>"
#define UNIT "(" PERCENT "|" TIMES "|" PER_SECOND ")"
#define TARGET "(the |its |our )?(declared |contracted )?(target|load)"
#define SPARE "(headroom|margin|more|extra|spare|to spare|higher|faster)\\>"
#define NUMBER_WORD                                                                      \
	"\\<(one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]+teen|" \
	"(twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million|billion|several)"
#define FILLER "( (of|is|at|least|about|up|to|by|over|a))*[ :=>~+]*(\u2265 ?)?"

/*
 * In this order, each rule takes what it matches out of the text. A figure that can be read
 * is the first group of its pattern. Numbers that are left at the end count other things.
 */
static const struct rule {
	enum meaning meaning;
	const char *pattern;
} rules[] = {
	/* Links, dates, addresses, the sizes of things, and terms of the trade */
	{ HARMLESS, "\\<(gen ?[1-7]|pcie ?[1-7](\\.0)?|[0-9.]+ ?gt/s)( ?x ?[0-9]+)?\\>" },
	{ HARMLESS, "\\<x(1|2|4|8|12|16|32)[ -](gen|pcie|link|slot|lane|card)" },
	{ HARMLESS, "\\<(on|in|an|pcie) x(4|8|16)\\>" },
	{ HARMLESS, "\\<[0-9]{4}-[0-9]{2}(-[0-9]{2})?\\>|\\<0x[0-9a-f]+\\>|\\<x86" },
	{ HARMLESS, NUMBER " ?[mgt]i?b (buffer|transfer|block|page|window|ring|file|bar|of)" },
	{ HARMLESS, "\\<(double|triple|half)[ -](buffer|duplex|word|precision|check)" },

	/* Ranges, products, signs and grouped digits, of which a part would read as a figure */
	{ UNREADABLE, NUMBER "( ?[x*/^] ?|[:'_]|-|\u2013)" NUMBER UNIT },
	{ UNREADABLE, "\\<[0-9]{1,3}( [0-9]{3})+" UNIT },
	{ UNREADABLE, "(-|\u2212|(^|[^0-9])\\.)" NUMBER UNIT "|\\+" NUMBER TIMES },

	{ SHARE_OF_TARGET, "\\<(" NUMBER ")" PERCENT " (of )?" TARGET },
	{ PERCENT_ABOVE, "\\<(" NUMBER ")" PERCENT " of " SPARE },
	{ UNREADABLE, NUMBER PERCENT " of( the)? [a-z]+" },
	{ PERCENT_ABOVE, "\\<(" NUMBER ")" PERCENT },
	{ MULTIPLE, "\\<(" NUMBER ")" TIMES },
	{ RATE_ABOVE, "\\+ ?(" NUMBER PER_SECOND ")" },
	{ RATE_ABOVE, "\\<(" NUMBER PER_SECOND ") ((above|over|beyond|on top of) " TARGET
		      "|more|extra|spare|to spare)" },
	{ RATE, "\\<(" NUMBER PER_SECOND ")" },

	/* Figures in words, glued to other text, or in other units */
	{ UNREADABLE, "\\<(twice|thrice|half|(doubl|tripl|trebl|quadrupl)(e|ed|es|ing))\\>" },
	{ UNREADABLE, "orders? of magnitude|\u00bd|\u00bc|\u00be|\u2153" },
	{ UNREADABLE,
	  "\\<(a|one|two|three)[ -](third|quarter|fifth|tenth)s?($| above| over| " SPARE ")" },
	{ UNREADABLE,
	  "([a-z]*" NUMBER "|" NUMBER_WORD ")[ -]?(" UNIT "|fold|pct|db\\>|\uff05|\u2030)" },
	{ UNREADABLE, NUMBER "(x[a-z]| ?\\*)|(\\<x|targetx|\\*|\\<times) ?" NUMBER },
	{ UNREADABLE, "(" NUMBER "|" NUMBER_WORD ") ?[a-z]*( [a-z]+)?( ?/ ?| per | a | each )"
		      "(s|secs?|second|[mun]s|min|minute|cycle|clock)\\>" },
	{ UNREADABLE, "(" NUMBER "|" NUMBER_WORD ") ?([kmgt]? ?(io|p|o|flo)ps|g|gbe|gig[a-z]*|"
		      "[gt]i?b(it|yte)?s?|mbits?|mega[a-z]+)\\>|[0-9]{3,} ?mi?b\\>" },
	/* A number with no unit, where a figure belongs */
	{ UNREADABLE, "\\<(factor|ratio)" FILLER "(" NUMBER "|" NUMBER_WORD "\\>)" },
	{ UNREADABLE, "(^|\\<(headroom|margin|target|rate|throughput|reaches|sustains))" FILLER
		      "[0-9]{1,3}([.,:/][0-9]+)? ?($|[;)]|[.,]( |$))|^[0-9]{5,}$" },
	{ UNREADABLE, "\\<[0-9]{1,3}([.,/][0-9]+)? (of )?(the target|headroom|margin)" },
};

/* The rate that @figure stands for, or NAN. */
static double rate_of(enum meaning meaning, const char *figure, double target)
{
	struct error ignored;
	long double number;
	const char *unit;
	uint64_t rate;

	if (meaning == RATE || meaning == RATE_ABOVE) {
		if (quantity_parse_rate(figure, &rate, &ignored))
			return NAN;
		return meaning == RATE ? (double)rate : target + (double)rate;
	}
	if (meaning == UNREADABLE || quantity_parse_number(figure, &number, &unit, &ignored))
		return NAN;
	if (meaning == MULTIPLE)
		return target * (double)number;
	/* Headroom of "20% of the target" can only lie on top of it. */
	if (meaning == SHARE_OF_TARGET && number > 100)
		return target * (double)number / 100;
	return target * (1 + (double)number / 100);
}

static int refuse(const char *figure, const char *fault, struct error *error)
{
	return error_set(
		error,
		"\"%.60s\" in the claim %s; write it as 50%% above the target, 1.5x the target, or 24 GB/s",
		figure, fault);
}

static int apply(const struct rule *rule, char *text, double target, double *rate,
		 struct error *error)
{
	char figure[CONTRACT_TEXT_BYTES];
	regmatch_t match[2];
	regex_t pattern;
	int status = 0;

	if (regcomp(&pattern, rule->pattern, REG_EXTENDED | REG_ICASE))
		return error_set(error, "the claim could not be read: out of memory");
	while (!status && !regexec(&pattern, text, ARRAY_SIZE(match), match, 0)) {
		regmatch_t part = match[rule->meaning > UNREADABLE];

		TEXT_SET(figure, "%.*s", part.rm_eo - part.rm_so, text + part.rm_so);
		memset(text + match[0].rm_so, ';', match[0].rm_eo - match[0].rm_so);
		if (rule->meaning == HARMLESS)
			continue;
		if (isnan(rate_of(rule->meaning, figure, target)))
			status = refuse(figure, "cannot be read as one rate", error);
		*rate = fmax(*rate, rate_of(rule->meaning, figure, target));
	}
	regfree(&pattern);
	return status;
}

/* One plain space for any run of them, and x for the multiplication sign. */
static void copy_plainly(char *out, size_t size, const char *text)
{
	for (*out = '\0'; *text;) {
		if (text_space_length(text)) {
			while (text_space_length(text))
				text += text_space_length(text);
			text_add(out, size, " ");
		} else if (!strncmp(text, "\u00d7", strlen("\u00d7"))) {
			text += strlen("\u00d7");
			text_add(out, size, "x");
		} else {
			text_add(out, size, "%c", *text++);
		}
	}
}

int claim_read(const char *claim, double target, double *rate, struct error *error)
{
	char text[CONTRACT_TEXT_BYTES];

	*rate = NAN;
	copy_plainly(text, sizeof(text), claim);
	for (size_t i = 0; i < ARRAY_SIZE(rules); i++)
		if (apply(&rules[i], text, target, rate, error))
			return -1;
	if (*rate < target)
		return refuse(format_rate(*rate).text,
			      "is below the target, unless it is on top of it", error);
	return 0;
}
