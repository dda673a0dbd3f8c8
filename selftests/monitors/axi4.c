// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * A manager and a subordinate on AXI4. IDs repeat, overtake and interleave; bursts
 * are narrow, FIXED or WRAP; any beat may fail; and W may come before AW.
 */
#include <string.h>

#include "traffic.h"

#define MAX_BURSTS 1024
#define IDS 5

enum {
	MOOD_AR,
	MOOD_ARREADY,
	MOOD_R,
	MOOD_RREADY,
	MOOD_W,
	MOOD_WREADY
};

enum {
	BURST_FIXED,
	BURST_INCR,
	BURST_WRAP
};

struct burst {
	unsigned int serial, id, size, beats, due, good_bytes;
	bool failed;
};

static struct {
	struct signal *arvalid, *arready, *arid, *arlen, *arsize, *arburst;
	struct signal *rvalid, *rready, *rid, *rlast, *rresp;
	struct signal *awvalid, *awready, *wvalid, *wready, *wstrb, *wlast;
	struct signal *bvalid, *bready, *bresp, *read_pending, *write_pending;
} pin;

static struct {
	struct burst offered, flying[MAX_BURSTS]; /* oldest first */
	unsigned int count, answering;
	unsigned int addresses, data_bursts, responses, beats_left, write_bytes;
	bool ar_waits, r_waits, aw_waits, w_waits, b_waits;
} state;

static unsigned int ids[IDS], serials;

static void declare(void)
{
	pin.arvalid = signal_new("arvalid", 1);
	pin.arready = signal_new("arready", 1);
	pin.arid = signal_new("arid", settings.id_bits);
	pin.arlen = signal_new("arlen", 8);
	pin.arsize = signal_new("arsize", 3);
	pin.arburst = signal_new("arburst", 2);
	pin.rvalid = signal_new("rvalid", 1);
	pin.rready = signal_new("rready", 1);
	pin.rid = signal_new("rid", settings.id_bits);
	pin.rlast = signal_new("rlast", 1);
	pin.rresp = signal_new("rresp", 2);
	pin.awvalid = signal_new("awvalid", 1);
	pin.awready = signal_new("awready", 1);
	pin.wvalid = signal_new("wvalid", 1);
	pin.wready = signal_new("wready", 1);
	pin.wstrb = signal_new("wstrb", settings.data_bits / 8);
	pin.wlast = signal_new("wlast", 1);
	pin.bvalid = signal_new("bvalid", 1);
	pin.bready = signal_new("bready", 1);
	pin.bresp = signal_new("bresp", 2);
	pin.read_pending = signal_new("read_pending", 1);
	pin.write_pending = signal_new("write_pending", 1);
	/* With 16 bits or more, these differ only above the eighth. */
	for (unsigned int i = 0; i < IDS; i++)
		ids[i] = (settings.id_bits < 16 ? i * 0x35 : i * 0x3500 + 7) &
			 (uint32_t)((1ULL << settings.id_bits) - 1);
}

static void reset(void)
{
	memset(&state, 0, sizeof(state));
}

static unsigned int response(void)
{
	return (settings.errors && percent(3) ? 2 : 0) | below(2);
}

static void offer_read(void)
{
	unsigned int widest = (unsigned int)__builtin_ctz(settings.data_bits / 8);
	unsigned int kind = below(3), size = percent(50) ? widest : below(widest + 1);
	unsigned int beats = 1 + below(percent(60) ? 2 : 8);

	if (kind == BURST_WRAP)
		beats = 2U << below(3);
	else if (kind == BURST_INCR && percent(1) && size <= 4)
		beats = 256;
	state.offered = (struct burst){
		.serial = ++serials, .id = ids[below(IDS)], .size = size, .beats = beats
	};
	if (mishap_due(MISHAP_OVERTAKE))
		state.offered.id = percent(50) ? 0x0100 : 0x0001;
	signal_set(pin.arid, state.offered.id);
	signal_set(pin.arlen, beats - 1);
	signal_set(pin.arsize, size);
	signal_set(pin.arburst, kind);
}

static void run_ar(bool offers_work, struct truth *truth)
{
	bool floods = mishap_due(MISHAP_FLOOD) && state.count <= settings.bursts;
	bool valid = state.ar_waits || (offers_work && percent(mood(MOOD_AR)));
	bool ready = floods || (state.count < settings.pool && percent(mood(MOOD_ARREADY)));

	if (!valid) {
		signal_scramble(pin.arid, true);
		signal_scramble(pin.arlen, true);
		signal_scramble(pin.arsize, true);
	} else if (!state.ar_waits) {
		offer_read();
	}
	signal_set(pin.arvalid, valid);
	signal_set(pin.arready, ready);
	state.ar_waits = valid && !ready;
	truth->reads.refused = state.ar_waits;
	if (!valid || !ready)
		return;
	state.offered.due = now + 1 + (percent(50) ? 0 : below(40));
	state.flying[state.count++] = state.offered;
	truth->reads.moves = true;
	truth->issued[truth->issues++] =
		(struct transfer){ state.offered.serial,
				   state.offered.beats << state.offered.size };
	truth->mishap |= state.count > settings.bursts;
}

/* The oldest burst of a random ID, if it is due. */
static bool choose_burst(struct truth *truth)
{
	unsigned int id;

	if (!state.count || mishap_due(MISHAP_FLOOD))
		return false;
	id = state.flying[below(state.count)].id;
	for (state.answering = 0; state.flying[state.answering].id != id; state.answering++)
		;
	if (state.flying[state.answering].due > now)
		return false;
	for (unsigned int i = 0; settings.mishap == MISHAP_OVERTAKE && i < state.answering; i++)
		truth->mishap |= (state.flying[i].id ^ id) == 0x0101;
	return true;
}

static void take_beat(struct truth *truth)
{
	struct burst *burst = &state.flying[state.answering];

	truth->data_moves = true;
	burst->failed |= pin.rresp->bit[1];
	burst->good_bytes += pin.rresp->bit[1] ? 0 : 1U << burst->size;
	if (--burst->beats)
		return;
	truth->retired[truth->retires++] = (struct transfer){ burst->serial, burst->good_bytes };
	truth->good_bytes += burst->good_bytes;
	truth->completions++;
	truth->failed += burst->failed;
	memmove(burst, burst + 1, (--state.count - state.answering) * sizeof(*burst));
}

static void run_r(struct truth *truth)
{
	bool valid = state.r_waits || (percent(mood(MOOD_R)) && choose_burst(truth));
	bool ready = percent(mood(MOOD_RREADY));

	if (!valid) {
		signal_scramble(pin.rid, true);
		signal_scramble(pin.rlast, true);
		signal_scramble(pin.rresp, true);
	} else if (!state.r_waits) {
		signal_set(pin.rid, state.flying[state.answering].id);
		signal_set(pin.rlast, state.flying[state.answering].beats == 1);
		signal_set(pin.rresp, response());
	}
	signal_set(pin.rvalid, valid);
	signal_set(pin.rready, ready);
	state.r_waits = valid && !ready;
	truth->data_refused = state.r_waits;
	if (valid && ready)
		take_beat(truth);
	if (!valid && ready && mishap_due(MISHAP_STRAY)) {
		signal_set(pin.rvalid, 1);
		signal_set(pin.rid, ids[1] + 1);
		signal_set(pin.rlast, 0);
		signal_set(pin.rresp, 0);
		truth->mishap = true;
	}
}

static void offer_write_beat(void)
{
	unsigned int style = below(4);

	if (!state.beats_left)
		state.beats_left = 1 + below(percent(50) ? 1 : 9);
	signal_scramble(pin.wstrb, false);
	/* All bytes, or none as padding */
	if (style < 2)
		memset(pin.wstrb->bit, (int)style, sizeof(pin.wstrb->bit));
	signal_set(pin.wlast, state.beats_left == 1);
}

static void run_writes(bool offers_work, struct truth *truth)
{
	unsigned int begun = state.data_bursts + !!state.beats_left;
	bool aw = state.aw_waits ||
		  (percent(30) && state.addresses < begun + (offers_work ? 2 : 0));
	bool w = state.w_waits ||
		 (percent(mood(MOOD_W)) &&
		  (state.beats_left || begun < state.addresses + (offers_work ? 2 : 0)));
	bool awready = percent(70), wready = percent(mood(MOOD_WREADY));

	if (!w) {
		signal_scramble(pin.wstrb, true);
		signal_scramble(pin.wlast, true);
	} else if (!state.w_waits) {
		offer_write_beat();
	}
	signal_set(pin.awvalid, aw);
	signal_set(pin.awready, awready);
	signal_set(pin.wvalid, w);
	signal_set(pin.wready, wready);
	state.aw_waits = aw && !awready;
	state.w_waits = w && !wready;
	state.addresses += aw && awready;
	truth->write_side.moves = w ? wready : aw && awready;
	truth->write_side.refused = !truth->write_side.moves && (aw || w);
	if (!w || !wready)
		return;
	for (unsigned int i = 0; i < pin.wstrb->bits; i++)
		state.write_bytes += pin.wstrb->bit[i];
	if (--state.beats_left)
		return;
	truth->written[truth->writes++].bytes = state.write_bytes;
	state.write_bytes = 0;
	state.data_bursts++;
}

static void run_b(struct truth *truth)
{
	bool valid = state.b_waits || (percent(50) && state.responses < state.addresses &&
				       state.responses < state.data_bursts);
	bool ready = percent(70);

	if (!valid)
		signal_scramble(pin.bresp, true);
	else if (!state.b_waits)
		signal_set(pin.bresp, response());
	signal_set(pin.bvalid, valid);
	signal_set(pin.bready, ready);
	state.b_waits = valid && !ready;
	if (!valid || !ready)
		return;
	state.responses++;
	truth->completions += pin.bresp->bit[1];
	truth->failed += pin.bresp->bit[1];
}

static bool cycle(bool offers_work, struct truth *truth)
{
	run_r(truth);
	run_ar(offers_work, truth);
	run_b(truth);
	run_writes(offers_work, truth);
	truth->reads.pending = percent(50);
	truth->write_side.pending = percent(50);
	signal_set(pin.read_pending, truth->reads.pending);
	signal_set(pin.write_pending, truth->write_side.pending);
	return state.count || state.ar_waits || state.aw_waits || state.beats_left ||
	       state.responses < state.addresses || state.responses < state.data_bursts;
}

const struct bus axi4_bus = { "axi4", declare, reset, cycle, false };
