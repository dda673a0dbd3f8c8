/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What can limit a rate. Scripts and waivers rely on these names. */
#ifndef GATE_LIMITS_H
#define GATE_LIMITS_H

#include "base/util.h"
#include "perf_evidence.h"

/*
 * X(ID, name, the tap that can rule it out, whether it needs reads, the experiment that
 * confirms it). Each row needs a describe_name() in causes.c and a use_name() in predict/.
 */
/* clang-format off */
#define LIMITS(X) \
	X(DEVICE_SINK, device_sink, HELD, true, \
	  "discard the data inside the device: the rate should rise") \
	X(LINK, link, BASIC, false, \
	  "run on a faster or wider link: the rate should rise with it") \
	X(LINK_ERRORS, link_errors, REPLAYS, false, \
	  "change the slot or cable: replays should fall and the rate rise") \
	X(COMPLETER, completer, TAG_IDS, true, \
	  "read from faster or nearer memory: the rate should rise") \
	X(REQUEST_SIZE, request_size, BASIC, false, \
	  "double the request size: the rate should rise with it") \
	X(ROUND_TRIP, round_trip, BASIC, true, \
	  "move the card nearer to the memory that it reads: the rate should rise") \
	X(TAG_LIMIT, tag_limit, BASIC, true, \
	  "enable Extended or 10-bit tags: the rate should rise with them") \
	X(TAG_POOL, tag_pool, BASIC, true, \
	  "double the tag pool: the rate should rise with it") \
	X(HOST_BACKPRESSURE, host_backpressure, BASIC, false, \
	  "double the request size, so that the core takes half as many: the rate should rise") \
	X(WORK_SUPPLY, work_supply, BASIC, false, \
	  "double the work kept queued: the rate should rise with it") \
	X(CREDITS, credits, BASIC, false, \
	  "use a port that advertises more credits: the rate should rise") \
	X(COMPLETION_BUFFER, completion_buffer, BUFFER, true, \
	  "double the completion buffer: the rate should rise") \
	X(ENGINE, engine, BASIC, false, \
	  "deepen the engine's own queue, or raise its clock: the rate should rise") \
	X(DESCRIPTORS, descriptors, OVERHEAD, false, \
	  "fetch descriptors in batches, or double the transfers: the useful rate should rise")
/* clang-format on */

#define LIMIT_ID(ID, ...) LIMIT_##ID,

enum limit {
	LIMIT_NONE,
	LIMITS(LIMIT_ID) LIMIT_UNEXPLAINED,
	LIMIT_COUNT,
};

struct limit_info {
	const char *name;
	enum perf_evidence_tap tap;
	bool needs_reads;
	const char *experiment;
};

extern const struct limit_info limit_table[LIMIT_COUNT];

/* NULL for LIMIT_NONE. */
const char *limit_name(enum limit limit);
/* Whether a waiver may bear its name. */
bool limit_is_waivable(enum limit limit);

#endif /* GATE_LIMITS_H */
