// SPDX-License-Identifier: GPL-2.0-or-later
/* Holds a monitor's taps to what happened on its bus, cycle by cycle. */
#include <err.h>
#include <stdlib.h>
#include <string.h>

#include "traffic.h"

#define MAX_LATENCY 24
#define EXPIRED_TAG 0xffff
#define MAX_SERIALS (1 << 20)

/* A line of bench.sv. */
enum tap {
	ISSUE,
	ISSUE_BYTES,
	ISSUE_TAG,
	RETIRE,
	RETIRE_BYTES,
	RETIRE_TAG,
	WRITE,
	WRITE_BYTES,
	OCCUPANCY,
	COMPLETIONS,
	FAILED,
	HELD,
	BEAT,
	READ_STALLS,
	WRITE_STALLS,
	CREDIT_WAITS,
	CREDITS,
	LOST,
	TAPS
};

enum {
	HOST = 1,
	NO_CREDIT = 2,
	NO_TAG = 4,
	NO_WORK = 8
};

struct line {
	uint64_t tap[TAPS];
};

struct board {
	const struct bus *bus;
	unsigned int cycle, occupancy, unretired, retires_at[64];
	uint64_t arrived_bytes, ended_bytes, retired_bytes;
	char complaint[128];
};

static uint16_t tag_of_serial[MAX_SERIALS];
static bool tag_in_use[1 << 16];

static void expect(struct board *board, const char *what, uint64_t got, uint64_t wanted)
{
	if (got != wanted && !*board->complaint)
		snprintf(board->complaint, sizeof(board->complaint), "%s is %#jx, not %#jx", what,
			 (uintmax_t)got, (uintmax_t)wanted);
}

static unsigned int lane_of(uint64_t lanes, unsigned int lane)
{
	return lanes >> 16 * lane & 0xffff;
}

static void check_retires(struct board *board, const struct truth *truth, const uint64_t *tap)
{
	unsigned int count = 0;

	board->unretired += truth->expired;
	board->arrived_bytes += truth->good_bytes;
	for (unsigned int lane = 0; lane < MAX_LANES; lane++) {
		unsigned int tag = lane_of(tap[RETIRE_TAG], lane);

		if (!(tap[RETIRE] >> lane & 1))
			continue;
		board->retired_bytes += lane_of(tap[RETIRE_BYTES], lane);
		if (tag == EXPIRED_TAG && board->unretired) {
			board->unretired--;
			continue;
		}
		expect(board, "retire_tag", tag, tag_of_serial[truth->retired[count].serial]);
		board->ended_bytes += truth->retired[count++].bytes;
		tag_in_use[tag] = false;
	}
	expect(board, "the number of retires", count, truth->retires);
	expect(board, "whether bytes retire before they arrive",
	       board->retired_bytes > board->arrived_bytes, false);
	expect(board, "whether bytes retire after their read",
	       board->retired_bytes < board->ended_bytes, false);
}

static void check_issues(struct board *board, const struct truth *truth, const uint64_t *tap)
{
	unsigned int issues = 0, writes = 0;

	for (unsigned int lane = 0; lane < MAX_LANES; lane++) {
		unsigned int tag = lane_of(tap[ISSUE_TAG], lane);

		if (tap[WRITE] >> lane & 1)
			expect(board, "write_bytes", lane_of(tap[WRITE_BYTES], lane),
			       truth->written[writes++].bytes);
		if (!(tap[ISSUE] >> lane & 1))
			continue;
		expect(board, "issue_bytes", lane_of(tap[ISSUE_BYTES], lane),
		       truth->issued[issues].bytes);
		/* On PCIe the engine chooses the tags, and uses one again when it gives up. */
		if (!board->bus->one_stream)
			expect(board, "whether issue_tag is in use", tag_in_use[tag], false);
		tag_in_use[tag] = true;
		tag_of_serial[truth->issued[issues++].serial] = (uint16_t)tag;
	}
	expect(board, "the number of issues", issues, truth->issues);
	expect(board, "the number of writes", writes, truth->writes);
}

/* The table of Documentation/monitors.rst. */
static unsigned int stall_of(const struct board *board, const struct direction *own,
			     const struct direction *other, bool no_tag, bool no_credit)
{
	bool offered = own->moves || (own->refused && !settings.tx_ready_latency);

	if (settings.pending && !own->pending &&
	    (!offered || (board->bus->one_stream && other->pending)))
		return NO_WORK;
	if (no_tag)
		return NO_TAG;
	if (own->moves)
		return 0;
	if (no_credit)
		return NO_CREDIT;
	if (own->refused)
		return HOST;
	return settings.pending ? 0 : NO_WORK;
}

static void check_stalls(struct board *board, const struct truth *truth, const uint64_t *tap)
{
	unsigned int taken = board->occupancy, reads = 0, writes = 0, waits = 0;

	for (unsigned int age = 1; age <= settings.tag_hold_cycles && !truth->reads.refused; age++)
		taken += board->retires_at[(board->cycle - age) % 64];
	if (!truth->issues)
		reads = stall_of(board, &truth->reads, &truth->write_side, taken >= settings.pool,
				 truth->out_of[0]);
	if (!truth->writes)
		writes = stall_of(board, &truth->write_side, &truth->reads, false,
				  truth->out_of[1] || truth->out_of[2]);
	if (writes == NO_CREDIT)
		waits = (unsigned int)truth->out_of[1] << 1 | truth->out_of[2];
	expect(board, "the read stall", tap[READ_STALLS], reads);
	expect(board, "the write stall", tap[WRITE_STALLS], writes);
	expect(board, "the credit waits", tap[CREDIT_WAITS], waits | (reads == NO_CREDIT) << 2);
}

static void check_cycle(struct board *board, const struct truth *truth, const uint64_t *tap)
{
	unsigned int retires = (unsigned int)__builtin_popcountll(tap[RETIRE]);

	check_retires(board, truth, tap);
	check_issues(board, truth, tap);
	expect(board, "occupancy", tap[OCCUPANCY], board->occupancy);
	expect(board, "completions", tap[COMPLETIONS], truth->completions);
	expect(board, "completions_failed", tap[FAILED], truth->failed);
	expect(board, "completion_beat", tap[BEAT], truth->data_moves);
	expect(board, "completions_held", tap[HELD], truth->data_refused && board->occupancy);
	expect(board, "lost_track", tap[LOST], false);
	check_stalls(board, truth, tap);
	board->occupancy += truth->issues - retires;
	board->retires_at[board->cycle % 64] = retires;
}

static void check_end(struct board *board, const struct truth *last, const uint64_t *tap)
{
	expect(board, "the sum of retire_bytes", board->retired_bytes, board->arrived_bytes);
	expect(board, "the number of expired reads left", board->unretired, 0);
	for (unsigned int i = 0; i < 3; i++)
		expect(board, "a count of credits", lane_of(tap[CREDITS], 2 - i),
		       last->advertised[i]);
}

static bool mishap_within(const struct truth *truth, unsigned int cycles)
{
	for (unsigned int i = 0; i <= cycles; i++)
		if (truth[i].mishap)
			return true;
	return false;
}

/* Stops at the first complaint. A reset drops what the monitor had not yet shown. */
static void check_all(struct board *board, const struct truth *truth, const struct line *lines,
		      unsigned int cycles, unsigned int latency)
{
	static const struct truth nothing;
	unsigned int since_reset = 0;

	for (board->cycle = 1; board->cycle < cycles && !*board->complaint; board->cycle++) {
		unsigned int at = board->cycle;

		if (truth[at - 1].reset) {
			*board = (struct board){ .bus = board->bus, .cycle = at };
			memset(tag_in_use, 0, sizeof(tag_in_use));
			since_reset = 0;
		}
		if (mishap_within(&truth[at - since_reset], since_reset)) {
			expect(board, "lost_track at the end", lines[cycles - 1].tap[LOST], true);
			return;
		}
		check_cycle(board, since_reset < latency ? &nothing : &truth[at - latency],
			    lines[at].tap);
		since_reset += since_reset < latency;
	}
	expect(board, "whether the mishap failed to happen", settings.mishap, MISHAP_NONE);
	check_end(board, &truth[cycles - 1], lines[cycles - 1].tap);
}

/* The first cycle, which is before any reset, may have an x. */
static bool read_line(FILE *taps, struct line *line, bool may_be_unknown)
{
	char text[512], *at = text;

	if (!fgets(text, sizeof(text), taps))
		return false;
	if (!may_be_unknown && strpbrk(text, "xXzZ"))
		return false;
	for (enum tap tap = 0; tap < TAPS && at; tap++)
		line->tap[tap] = strtoull(strsep(&at, " "), NULL, 16);
	return true;
}

int score(const struct bus *bus, const struct truth *truth, unsigned int cycles, FILE *taps)
{
	struct line *lines = calloc(cycles, sizeof(*lines));
	struct board best = {};
	bool may_be_unknown = false;

	if (!lines)
		err(2, "calloc");
	for (unsigned int i = 0; i < cycles; i++) {
		may_be_unknown |= truth[i].mishap;
		if (!read_line(taps, &lines[i], !i || may_be_unknown))
			errx(1, "cycle %u: a tap is unknown, or the bench stopped", i);
	}
	/* The latency is the monitor's own choice, but all taps must share it. */
	for (unsigned int latency = 1; latency <= MAX_LATENCY; latency++) {
		struct board board = { .bus = bus };

		check_all(&board, truth, lines, cycles, latency);
		if (!*board.complaint) {
			printf("%u cycles agree, %u cycles late\n", cycles, latency);
			free(lines);
			return 0;
		}
		if (board.cycle > best.cycle)
			best = board;
	}
	errx(1, "cycle %u: %s", best.cycle - 1, best.complaint);
}
