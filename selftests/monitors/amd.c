// SPDX-License-Identifier: GPL-2.0-or-later
/* Packets on AMD's RQ and RC. Every bit that is not set on purpose is random. */
#include "pcie.h"

struct axis {
	struct signal *tvalid, *tready, *tlast, *tdata, *tuser;
};

static struct axis rq, rc;
static struct signal *tag_valid[2], *tag[2], *pending[2], *selection, *credits[3];

static void declare(void)
{
	bool wide = settings.data_bits == 512;
	unsigned int dwords = settings.data_bits / 32;

	rq.tvalid = signal_new("rq_tvalid", 1);
	rq.tready = signal_new("rq_tready", 1);
	rq.tlast = signal_new("rq_tlast", 1);
	rq.tdata = signal_new("rq_tdata", settings.data_bits);
	rq.tuser = signal_new("rq_tuser", wide ? 137 : 62);
	rc.tvalid = signal_new("rc_tvalid", 1);
	rc.tready = signal_new("rc_tready", 1);
	rc.tlast = signal_new("rc_tlast", 1);
	rc.tdata = signal_new("rc_tdata", settings.data_bits);
	rc.tuser = signal_new("rc_tuser", wide ? 161 : 75);
	tag_valid[0] = signal_new("pcie_rq_tag_vld0", 1);
	tag_valid[1] = signal_new("pcie_rq_tag_vld1", 1);
	tag[0] = signal_new("pcie_rq_tag0", 8);
	tag[1] = signal_new("pcie_rq_tag1", 8);
	pending[0] = signal_new("read_pending", 1);
	pending[1] = signal_new("write_pending", 1);
	selection = signal_new("cfg_fc_sel", 3);
	credits[0] = signal_new("cfg_fc_nph", 8);
	credits[1] = signal_new("cfg_fc_ph", 8);
	credits[2] = signal_new("cfg_fc_pd", 12);

	pcie.is_amd = true;
	pcie.tx.header_dwords = 4;
	pcie.tx.segment_dwords = settings.rq_straddle ? 8 : dwords;
	pcie.tx.segments = dwords / pcie.tx.segment_dwords;
	pcie.rx.header_dwords = 3;
	pcie.rx.segment_dwords = settings.rc_straddle ? 4 : dwords;
	pcie.rx.segments = dwords / pcie.rx.segment_dwords;
	pcie.rx.starts_low = !wide;
}

/* Puts a field of a descriptor where it lies, if that is in this segment. */
static void put(struct signal *tdata, const struct stream *stream, unsigned int at,
		unsigned int low, unsigned int bits, unsigned int value)
{
	const struct segment *segment = &stream->beat[at];

	if (low / 32 >= segment->from && low / 32 < segment->from + segment->dwords)
		signal_put(tdata, 32 * (at * stream->segment_dwords - segment->from) + low, bits,
			   value);
}

static void put_request(unsigned int at)
{
	const struct packet *packet = &pcie.tx.beat[at].packet;
	unsigned int type = packet->kind;

	if (packet->kind == ATOMIC)
		type = 2 + packet->tag % 10;
	else if (packet->kind == MESSAGE)
		type = 12 + packet->tag % 3;
	put(rq.tdata, &pcie.tx, at, 64, 11, packet->dwords);
	put(rq.tdata, &pcie.tx, at, 75, 4, type);
	put(rq.tdata, &pcie.tx, at, 96, 8, packet->tag);
}

static void put_completion(unsigned int at)
{
	static const unsigned int codes[] = { [POISONED] = 1, [BAD_STATUS] = 2, [TIMED_OUT] = 9 };
	const struct packet *packet = &pcie.rx.beat[at].packet;

	/* After a reset of the engine alone, the core knows a tag that the engine does not. */
	if (packet->outcome == UNEXPECTED)
		put(rc.tdata, &pcie.rx, at, 12, 4, percent(50) ? 6 : 0);
	else
		put(rc.tdata, &pcie.rx, at, 12, 4, codes[packet->outcome]);
	put(rc.tdata, &pcie.rx, at, 30, 1, packet->last);
	put(rc.tdata, &pcie.rx, at, 64, 8, packet->tag);
	if (packet->outcome == TIMED_OUT)
		return;
	put(rc.tdata, &pcie.rx, at, 0, 12, packet->offset);
	put(rc.tdata, &pcie.rx, at, 16, 13, packet->lacking);
	put(rc.tdata, &pcie.rx, at, 32, 11, packet->dwords);
}

static unsigned int last_dword(const struct stream *stream, unsigned int at)
{
	return at * stream->segment_dwords + stream->beat[at].dwords - 1;
}

static void put_rq_beat(void)
{
	bool wide = settings.data_bits == 512;
	unsigned int starts = 0, stops = 0;

	signal_put(rq.tuser, wide ? 36 : 11, 1, pcie.tx.discontinue);
	if (settings.rq_straddle) {
		signal_put(rq.tuser, 20, 2, 0);
		signal_put(rq.tuser, 26, 2, 0);
	} else {
		signal_set(rq.tlast, pcie.tx.beat[0].stop);
	}
	for (unsigned int at = 0; at < pcie.tx.segments; at++) {
		const struct segment *segment = &pcie.tx.beat[at];

		if (segment->used)
			put_request(at);
		if (segment->start) {
			signal_put(rq.tuser, 4 * starts, 4, segment->packet.first_be);
			signal_put(rq.tuser, (wide ? 8 : 4) + 4 * starts, 4,
				   segment->packet.last_be);
		}
		if (segment->start && settings.rq_straddle) {
			signal_put(rq.tuser, 20 + starts, 1, 1);
			signal_put(rq.tuser, 22 + 2 * starts++, 2, 2 * at);
		}
		if (segment->stop && settings.rq_straddle) {
			signal_put(rq.tuser, 26 + stops, 1, 1);
			signal_put(rq.tuser, 28 + 4 * stops++, 4, last_dword(&pcie.tx, at));
		}
	}
}

static void put_rc_flags(void)
{
	bool wide = settings.data_bits == 512;
	unsigned int starts = 0, stops = 0;

	signal_put(rc.tuser, wide ? 64 : 32, wide ? 4 : 3, 0);
	signal_put(rc.tuser, wide ? 76 : 38, wide ? 4 : 1, 0);
	for (unsigned int at = 0; at < pcie.rx.segments; at++) {
		const struct segment *segment = &pcie.rx.beat[at];

		if (segment->start && wide) {
			signal_put(rc.tuser, 64 + starts, 1, 1);
			signal_put(rc.tuser, 68 + 2 * starts++, 2, at);
		} else if (segment->start) {
			signal_put(rc.tuser, 32 + starts++, 1, 1);
		}
		if (segment->stop && wide) {
			signal_put(rc.tuser, 76 + stops, 1, 1);
			signal_put(rc.tuser, 80 + 4 * stops++, 4, last_dword(&pcie.rx, at));
		} else if (segment->stop) {
			signal_put(rc.tuser, 34 + 4 * stops++, 4,
				   last_dword(&pcie.rx, at) << 1 | 1);
		}
	}
}

static void put_rc_beat(void)
{
	signal_put(rc.tuser, settings.data_bits == 512 ? 96 : 42, 1, pcie.rx.discontinue);
	if (settings.rc_straddle)
		put_rc_flags();
	else
		signal_set(rc.tlast, pcie.rx.beat[0].stop);
	for (unsigned int at = 0; at < pcie.rx.segments; at++)
		if (pcie.rx.beat[at].used)
			put_completion(at);
}

static void put_stream(const struct axis *axis, const struct stream *stream, void (*put_beat)(void))
{
	signal_set(axis->tvalid, stream->valid);
	signal_set(axis->tready, stream->ready);
	if (stream->fresh) {
		signal_scramble(axis->tlast, !stream->valid);
		signal_scramble(axis->tdata, !stream->valid);
		signal_scramble(axis->tuser, !stream->valid);
	}
	if (stream->valid && (stream->fresh || settings.mishap))
		put_beat();
}

static bool cycle(bool offers_work, struct truth *truth)
{
	bool busy = pcie_cycle(offers_work, truth);

	put_stream(&rq, &pcie.tx, put_rq_beat);
	put_stream(&rc, &pcie.rx, put_rc_beat);
	for (unsigned int i = 0; i < 2; i++) {
		signal_set(tag_valid[i], pcie.tag_given[i]);
		signal_scramble(tag[i], true);
		if (pcie.tag_given[i])
			signal_set(tag[i], pcie.given_tag[i]);
	}
	signal_set(pending[0], truth->reads.pending);
	signal_set(pending[1], truth->write_side.pending);
	signal_set(selection, pcie.credits_selected ? 4 : 5);
	for (unsigned int i = 0; i < 3; i++)
		signal_set(credits[i], pcie.credits_shown ? pcie.free_credits[i] : below(256));
	return busy;
}

const struct bus amd_bus = { "amd", declare, pcie_reset, cycle, true };
