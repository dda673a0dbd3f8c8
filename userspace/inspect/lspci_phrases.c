// SPDX-License-Identifier: GPL-2.0-or-later
#include "inspect/lspci_phrases.h"

enum read_as {
	AS_CONSTANT,
	AS_VALUE,
	AS_HEX,
	AS_SIZE,
	AS_SIGN,
};

struct phrase {
	enum field field;
	enum read_as read_as;
	unsigned int argument; /* the constant, or how far from the end the value stands */
	unsigned int length;
	uint8_t word[PHRASE_WORDS];
};

#define PHRASE(field, read_as, argument, ...)                                              \
	{                                                                                  \
		FIELD_##field, AS_##read_as, argument, sizeof((uint8_t[]){ __VA_ARGS__ }), \
		{                                                                          \
			__VA_ARGS__                                                        \
		}                                                                          \
	}

static const struct phrase table[] = {
	PHRASE(CONTROL, CONSTANT, 1, W_CONTROL, W_IO),
	PHRASE(SECONDARY_BUS, HEX, 0, W_PRIMARY, W_HEX, W_SECONDARY, W_HEX),
	PHRASE(EXPRESS, CONSTANT, 1, W_CAPABILITIES, W_HEX, W_EXPRESS),
	PHRASE(VERSION, CONSTANT, 1, W_CAPABILITY, W_V1),
	PHRASE(VERSION, CONSTANT, 2, W_CAPABILITY, W_V2),
	PHRASE(TYPE, CONSTANT, HOP_ENDPOINT, W_CAPABILITY, W_ENDPOINT),
	PHRASE(TYPE, CONSTANT, HOP_LEGACY_ENDPOINT, W_CAPABILITY, W_LEGACY),
	PHRASE(TYPE, CONSTANT, HOP_ROOT_PORT, W_CAPABILITY, W_ROOT, W_PORT),
	PHRASE(TYPE, CONSTANT, HOP_UPSTREAM_PORT, W_CAPABILITY, W_UPSTREAM),
	PHRASE(TYPE, CONSTANT, HOP_DOWNSTREAM_PORT, W_CAPABILITY, W_DOWNSTREAM),
	PHRASE(TYPE, CONSTANT, HOP_TO_PCI_BRIDGE, W_CAPABILITY, W_PCI, W_EXPRESS),
	PHRASE(TYPE, CONSTANT, HOP_TO_PCI_BRIDGE, W_CAPABILITY, W_PCI_PCI, W_ANY, W_BRIDGE),
	PHRASE(TYPE, CONSTANT, HOP_FROM_PCI_BRIDGE, W_CAPABILITY, W_PCI_PCI, W_ANY, W_TO),
	PHRASE(TYPE, CONSTANT, HOP_INTEGRATED, W_CAPABILITY, W_ROOT, W_COMPLEX, W_INTEGRATED),
	PHRASE(TYPE, CONSTANT, HOP_EVENT_COLLECTOR, W_CAPABILITY, W_ROOT, W_COMPLEX, W_EVENT),

	PHRASE(MAX_MPS, SIZE, 0, W_DEVCAP, W_MAX_PAYLOAD, W_NUMBER),
	PHRASE(MAX_MPS, SIZE, 0, W_SUPPORTED, W_MAX_PAYLOAD, W_NUMBER),
	PHRASE(MAX_MPS, SIZE, 2, W_MAX_PAYLOAD, W_NUMBER, W_BYTES, W_PHANT_FUNC),
	PHRASE(CAN_EXTEND_TAGS, SIGN, 0, W_PHANT_FUNC, W_NUMBER, W_EXT_TAG),
	PHRASE(CAN_EXTEND_TAGS, SIGN, 1, W_EXT_TAG, W_ATTN_BTN),
	PHRASE(CAN_EXTEND_TAGS, SIGN, 1, W_EXT_TAG, W_RBE),
	PHRASE(EXTENDED_TAGS, SIGN, 0, W_RLXD_ORD, W_EXT_TAG),
	PHRASE(MPS, SIZE, 2, W_MAX_PAYLOAD, W_NUMBER, W_BYTES, W_MAX_READ_REQ),
	PHRASE(MRRS, SIZE, 1, W_MAX_READ_REQ, W_NUMBER, W_BYTES),
	PHRASE(MRRS, SIZE, 0, W_BYTES, W_MAX_READ_REQ, W_NUMBER),

	PHRASE(MAX_SPEED, VALUE, 0, W_LNKCAP, W_SPEED, W_GTS),
	PHRASE(MAX_SPEED, VALUE, 0, W_PORT, W_NUMBER, W_SPEED, W_GTS),
	PHRASE(MAX_WIDTH, VALUE, 0, W_LNKCAP, W_SPEED, W_ANY, W_WIDTH, W_LANES),
	PHRASE(MAX_WIDTH, VALUE, 0, W_PORT, W_NUMBER, W_SPEED, W_ANY, W_WIDTH, W_LANES),
	PHRASE(MAX_WIDTH, VALUE, 0, W_LNKCAP, W_WIDTH, W_LANES),
	PHRASE(SPEED, VALUE, 0, W_LNKSTA, W_SPEED, W_GTS),
	PHRASE(SPEED, VALUE, 0, W_LNKSTA, W_SPEED, W_UNKNOWN),
	PHRASE(MARKED_SLOW, CONSTANT, 1, W_LNKSTA, W_SPEED, W_GTS, W_DOWNGRADED),
	PHRASE(WIDTH, VALUE, 0, W_LNKSTA, W_SPEED, W_ANY, W_WIDTH, W_LANES),
	PHRASE(WIDTH, VALUE, 0, W_LNKSTA, W_WIDTH, W_LANES),
	PHRASE(MARKED_NARROW, CONSTANT, 1, W_LNKSTA, W_SPEED, W_ANY, W_WIDTH, W_LANES,
	       W_DOWNGRADED),
	/* pciutils 2 */
	PHRASE(MAX_SPEED, VALUE, 0, W_LINK, W_SUPPORTED, W_SPEED, W_GBS),
	PHRASE(MAX_WIDTH, VALUE, 0, W_LINK, W_SUPPORTED, W_SPEED, W_ANY, W_WIDTH, W_LANES),
	PHRASE(SPEED, VALUE, 1, W_LINK, W_SPEED, W_GBS, W_WIDTH),
	PHRASE(WIDTH, VALUE, 0, W_LINK, W_SPEED, W_GBS, W_WIDTH, W_LANES),
	PHRASE(WIDTH, VALUE, 0, W_LINK, W_SPEED, W_UNKNOWN, W_WIDTH, W_LANES),

	PHRASE(CAN_COMPLETE_TEN_BIT, SIGN, 0, W_TAG_COMP),
	PHRASE(CAN_REQUEST_TEN_BIT, SIGN, 0, W_TAG_COMP, W_TAG_REQ),
	PHRASE(TEN_BIT_TAGS, SIGN, 0, W_TIMEOUT_DIS, W_LTR, W_TAG_REQ),
	PHRASE(TEN_BIT_TAGS, SIGN, 0, W_POWER_REQ, W_TAG_REQ),
	PHRASE(TEN_BIT_TAGS, SIGN, 2, W_TAG_REQ, W_OBFF, W_DISABLED),
	PHRASE(TARGET_SPEED, VALUE, 0, W_TARGET, W_LINK, W_SPEED, W_GTS),
	PHRASE(FLIT, SIGN, 0, W_FLIT_MODE),
	PHRASE(RCB, VALUE, 1, W_RCB, W_NUMBER, W_BYTES),

	PHRASE(VF_ENABLE, SIGN, 0, W_IOVCTL, W_ENABLE),
	PHRASE(VF_TEN_BIT_TAGS, SIGN, 0, W_ARI_HIERARCHY, W_TAG_REQ),
	PHRASE(VF_COUNT, VALUE, 0, W_NUMBER_OF, W_OF, W_VFS, W_NUMBER),
	PHRASE(VF_OFFSET, VALUE, 0, W_VF, W_OFFSET, W_NUMBER),
	PHRASE(VF_STRIDE, VALUE, 0, W_VF, W_OFFSET, W_NUMBER, W_STRIDE, W_NUMBER),
	PHRASE(VIRTUAL, CONSTANT, 1, W_VIRTUAL, W_FUNCTION),

	PHRASE(RELAXED_ORDERING, SIGN, 0, W_RLXD_ORD),
	PHRASE(ASPM, CONSTANT, STATE_OFF, W_LNKCTL, W_ASPM, W_DISABLED),
	PHRASE(ASPM, CONSTANT, STATE_ON, W_LNKCTL, W_ASPM, W_ANY, W_ENABLED),
	PHRASE(ASPM, CONSTANT, STATE_ON, W_LNKCTL, W_ASPM, W_ANY, W_ANY, W_ENABLED),
	PHRASE(REPORTS_LINK, SIGN, 0, W_LL_ACT_REP),
	PHRASE(LINK_ACTIVE, SIGN, 0, W_DL_ACTIVE),
	PHRASE(PRESENT, SIGN, 1, W_PRES_DET, W_INTERLOCK),
	PHRASE(REDIRECTS_REQUESTS, SIGN, 0, W_ACSCTL, W_ANY, W_ANY, W_REQ_REDIR),
	PHRASE(REDIRECTS_COMPLETIONS, SIGN, 0, W_ACSCTL, W_ANY, W_ANY, W_ANY, W_CMPLT_REDIR),
	PHRASE(CAN_COMPLETE_FOURTEEN_BIT, SIGN, 0, W_ROUTING, W_NUMBER, W_ANY, W_ANY, W_COMPLETER),
	PHRASE(FOURTEEN_BIT_TAGS, SIGN, 0, W_BLOCKING, W_NUMBER, W_ANY, W_ANY, W_REQUESTER),
	PHRASE(RECEIVER_ERROR, SIGN, 0, W_CESTA, W_RX_ERR),
	PHRASE(BAD_TLP, SIGN, 0, W_CESTA, W_ANY, W_BAD_TLP),
	PHRASE(BAD_DLLP, SIGN, 0, W_CESTA, W_ANY, W_ANY, W_BAD_DLLP),
	PHRASE(ROLLOVER, SIGN, 0, W_CESTA, W_ANY, W_ANY, W_ANY, W_ROLLOVER),
	PHRASE(TIMEOUT, SIGN, 0, W_CESTA, W_ANY, W_ANY, W_ANY, W_ANY, W_TIMEOUT),

	/* Older kernels write no "PCIe" before the width. */
	PHRASE(LOGGED, CONSTANT, 1, W_ADDRESS, W_GBS, W_AVAILABLE),
	PHRASE(LOGGED_SPEED, VALUE, 0, W_BANDWIDTH, W_GTS),
	PHRASE(LOGGED_SPEED, VALUE, 0, W_BANDWIDTH, W_LIMITED, W_ANY, W_GTS),
	PHRASE(LOGGED_FULL_WIDTH, VALUE, 1, W_BANDWIDTH, W_GTS, W_LANES, W_LINK),
	PHRASE(LOGGED_FULL_WIDTH, VALUE, 1, W_BANDWIDTH, W_GTS, W_ANY, W_LANES, W_LINK),
	PHRASE(LOGGED_WIDTH, VALUE, 1, W_LIMITED, W_ANY, W_GTS, W_LANES, W_LINK),
	PHRASE(LOGGED_WIDTH, VALUE, 1, W_LIMITED, W_ANY, W_GTS, W_ANY, W_LANES, W_LINK),
	PHRASE(LOGGED_MAX_SPEED, VALUE, 0, W_GBS, W_WITH, W_GTS),
	PHRASE(LOGGED_MAX_WIDTH, VALUE, 1, W_GBS, W_WITH, W_GTS, W_LANES, W_LINK),
	PHRASE(LOGGED_MAX_WIDTH, VALUE, 1, W_GBS, W_WITH, W_GTS, W_ANY, W_LANES, W_LINK),

	PHRASE(GAP, CONSTANT, GAP_NEEDS_ROOT, W_CAPABILITIES, W_ACCESS, W_DENIED),
	PHRASE(GAP, CONSTANT, GAP_LOOP, W_CHAIN, W_LOOPED),
	PHRASE(GAP, CONSTANT, GAP_OUT_OF_RANGE, W_CHAIN, W_BROKEN),
	PHRASE(END, CONSTANT, 1, W_KERNEL, W_DRIVER),
};

static size_t slot_of(const struct phrases *phrases, unsigned int back)
{
	return (phrases->count - 1 - back) % PHRASE_WORDS;
}

const struct word *phrases_recall(const struct phrases *phrases, unsigned int back)
{
	return &phrases->word[slot_of(phrases, back)];
}

static bool matches(const struct phrases *phrases, const struct phrase *phrase)
{
	for (unsigned int back = 0; back < phrase->length; back++) {
		const struct word *word = phrases_recall(phrases, back);
		enum word_kind kind = phrase->word[phrase->length - 1 - back];

		if (kind != word->kind && kind != W_ANY && (kind != W_HEX || word->hex < 0))
			return false;
	}
	return true;
}

static bool read_value(const struct word *word, enum read_as read_as, unsigned int *value)
{
	*value = read_as == AS_HEX ? (unsigned int)word->hex : word->value;
	if (read_as == AS_SIZE)
		return *value >= 128 && *value <= LINK_MAX_PAYLOAD_BYTES &&
		       !(*value & (*value - 1));
	if (read_as != AS_SIGN)
		return true;
	*value = word->after == '+' ? STATE_ON : STATE_OFF;
	return word->after == '+' || word->after == '-';
}

/* Two phrases may point at one word, which must count once. */
static bool take(struct phrases *phrases, const struct phrase *phrase, struct statement *statement)
{
	size_t slot = slot_of(phrases, phrase->argument);

	*statement = (struct statement){ phrase->field, phrase->argument };
	if (phrase->read_as == AS_CONSTANT)
		return true;
	if (phrases->spent[slot])
		return false;
	phrases->spent[slot] = true;
	return read_value(&phrases->word[slot], phrase->read_as, &statement->value);
}

/* Words that only some versions print leave no trace, so that one phrase serves them all. */
static void tidy(struct phrases *phrases, enum word_kind kind, enum field found)
{
	if (found == FIELD_EXPRESS)
		phrases->word[slot_of(phrases, 0)].kind = W_CAPABILITY;
	if (found == FIELD_VERSION || kind == W_REMARK || kind == W_DOWNGRADED) {
		phrases->word[slot_of(phrases, 0)] = (struct word){ .hex = -1 };
		phrases->count--;
	}
}

struct statement phrases_push(struct phrases *phrases, const struct word *word)
{
	const struct phrase *phrase = table, *end = table + ARRAY_SIZE(table);
	struct statement statement = {};

	phrases->count++;
	phrases->word[slot_of(phrases, 0)] = *word;
	phrases->spent[slot_of(phrases, 0)] = false;
	if (word->kind == W_OTHER && word->hex < 0)
		return statement;
	/* Every phrase has a keyword, and the rows of a dump have none. */
	if (word->kind > W_PROSE)
		phrases->latest_keyword = phrases->count;
	if (phrases->count >= phrases->latest_keyword + PHRASE_WORDS)
		phrase = end;
	while (phrase < end && !(matches(phrases, phrase) && take(phrases, phrase, &statement)))
		phrase++;
	if (phrase == end)
		statement.field = FIELD_NONE;
	tidy(phrases, word->kind, statement.field);
	return statement;
}
