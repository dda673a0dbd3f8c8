/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Cuts lspci's output into words. Punctuation, quote marks and all that is not ASCII
 * only separate them, so they come out the same however the text was laid out.
 */
#ifndef INSPECT_LSPCI_WORDS_H
#define INSPECT_LSPCI_WORDS_H

#include "pcie/address.h"

/* clang-format off */
#define KEYWORDS(X) \
	X(ACCESS, "access") X(ADDR, "addr") X(ARI_HIERARCHY, "arihierarchy") \
	X(ATTN_BTN, "attnbtn") X(BRIDGE, "bridge") X(BYTES, "bytes") \
	X(CAPABILITIES, "capabilities") X(CHAIN, "chain") X(BROKEN, "broken") \
	X(COMPLEX, "complex") X(CONTROL, "control") X(DENIED, "denied") X(DEVCAP, "devcap") \
	X(DISABLED, "disabled") X(DOWNGRADED, "downgraded") X(DOWNSTREAM, "downstream") \
	X(DRIVER, "driver") X(ENABLE, "enable") X(ENDPOINT, "endpoint") X(EVENT, "event") \
	X(EXPRESS, "express") X(EXT_TAG, "exttag") X(FLIT_MODE, "fltmode") \
	X(FUNCTION, "function") X(INTEGRATED, "integrated") X(IO, "i/o") X(IOVCTL, "iovctl") \
	X(KERNEL, "kernel") X(LEGACY, "legacy") X(LINK, "link") X(LNKCAP, "lnkcap") \
	X(LNKSTA, "lnksta") X(LOOPED, "looped") X(LSPCI, "lspci") X(LTR, "ltr") \
	X(MAX_PAYLOAD, "maxpayload") X(MAX_READ_REQ, "maxreadreq") \
	X(NUMBER_OF, "number") X(OBFF, "obff") X(OF, "of") X(OFFSET, "offset") \
	X(PCI, "pci") X(PCI_PCI, "pci/pci") X(PHANT_FUNC, "phantfunc") X(PORT, "port") \
	X(POWER_REQ, "emergencypowerreductionreq") X(PRIMARY, "primary") X(RBE, "rbe") \
	X(RCB, "rcb") X(RLXD_ORD, "rlxdord") X(ROOT, "root") \
	X(SECONDARY, "secondary") X(SPEED, "speed") \
	X(STRIDE, "stride") X(SUPPORTED, "supported") X(TAG_COMP, "10bittagcomp") \
	X(TAG_REQ, "10bittagreq") X(TARGET, "target") X(TIMEOUT_DIS, "timeoutdis") X(TO, "to") \
	X(UNKNOWN, "unknown") X(UPSTREAM, "upstream") X(V1, "v1") X(V2, "v2") X(VF, "vf") \
	X(VFS, "vfs") X(VIRTUAL, "virtual") X(WIDTH, "width") \
	X(ACSCTL, "acsctl") X(ASPM, "aspm") X(AVAILABLE, "available") X(BAD_DLLP, "baddllp") \
	X(BAD_TLP, "badtlp") X(BANDWIDTH, "bandwidth") X(BLOCKING, "blocking") X(CESTA, "cesta") \
	X(CMPLT_REDIR, "cmpltredir") X(COMPLETER, "completer") X(DL_ACTIVE, "dlactive") \
	X(ENABLED, "enabled") X(INTERLOCK, "interlock") X(LIMITED, "limited") \
	X(LL_ACT_REP, "llactrep") X(LNKCTL, "lnkctl") X(PRES_DET, "presdet") \
	X(REQ_REDIR, "reqredir") X(REQUESTER, "requester") X(ROLLOVER, "rollover") \
	X(ROUTING, "routing") X(RX_ERR, "rxerr") X(TIMEOUT, "timeout") X(WITH, "with")

#define KEYWORD_KIND(name, text) W_##name,
enum word_kind {
	W_NONE,
	W_OTHER,
	W_NUMBER,
	W_GTS, /* "8GT/s"; the value is its generation */
	W_GBS, /* "2.5Gb/s", as pciutils 2 put it */
	W_LANES, /* "x4" */
	W_ADDRESS,
	W_PATH, /* "00:1c.0/00.0" from lspci -P, which hides the bus */
	W_REMARK, /* "(ok)" and its kin */
	W_PROSE, /* a word that people write and lspci does not */
	KEYWORDS(KEYWORD_KIND) /* all that is above W_PROSE */
	/* Only in phrases: */
	W_ANY,
	W_HEX,
	W_CAPABILITY, /* stands for "Capabilities: [70] Express (v2)" */
};

/* clang-format on */

struct word {
	enum word_kind kind;
	const char *text; /* good for as long as the line is */
	unsigned int length;
	unsigned int value;
	int hex; /* its value if it is 1 to 3 hex digits, or -1 */
	char before, after; /* the characters around it, or 0 */
	struct address address;
};

/* Takes the next word at or after *@rest, which points into @line. */
bool word_next(const char *line, const char **rest, struct word *word);
/* Takes @count bytes such as " 8f" from *@rest, or none. It is the quick way through a dump. */
bool word_take_bytes(const char **rest, uint8_t *bytes, size_t count);
/* Whether a line that ends in @left and one that starts with @right split a word that matters. */
bool word_is_split(const char *left, size_t left_length, const char *right);

#endif /* INSPECT_LSPCI_WORDS_H */
