// SPDX-License-Identifier: GPL-2.0-or-later
/* Packets on a stream with separate headers. Every bit that is not set on purpose is random. */
#include "pcie.h"

struct port {
	struct signal *valid, *sop, *eop, *ready, *hdr;
};

static struct port tx, rx;
static struct signal *pending[2], *credits[3];

static void declare(void)
{
	tx.valid = signal_new("tx_valid", settings.segments);
	tx.sop = signal_new("tx_sop", settings.segments);
	tx.eop = signal_new("tx_eop", settings.segments);
	tx.ready = signal_new("tx_ready", 1);
	tx.hdr = signal_new("tx_hdr", 128 * settings.segments);
	rx.valid = signal_new("rx_valid", settings.segments);
	rx.sop = signal_new("rx_sop", settings.segments);
	rx.eop = signal_new("rx_eop", settings.segments);
	rx.ready = signal_new("rx_ready", 1);
	rx.hdr = signal_new("rx_hdr", 128 * settings.segments);
	pending[0] = signal_new("read_pending", 1);
	pending[1] = signal_new("write_pending", 1);
	credits[0] = signal_new("tx_free_nph", 16);
	credits[1] = signal_new("tx_free_ph", 16);
	credits[2] = signal_new("tx_free_pd", 16);

	pcie.tx = (struct stream){ .segments = settings.segments,
				   .segment_dwords = 8,
				   .has_gaps = true };
	pcie.rx = pcie.tx;
	pcie.tx.ready_latency = settings.tx_ready_latency;
	pcie.rx.ready_latency = settings.rx_ready_latency;
}

static unsigned int format_and_type(const struct packet *packet)
{
	static const unsigned int types[] = {
		[READ] = 0x00, [WRITE] = 0x40, [ATOMIC] = 0x4c, [MESSAGE] = 0x70
	};

	if (packet->kind == COMPLETION)
		return packet->dwords ? 0x4a : 0x0a;
	return types[packet->kind] | (percent(50) ? 0x20 : 0);
}

static void put_header(struct signal *hdr, unsigned int low, const struct packet *packet)
{
	signal_put(hdr, low + 120, 8, format_and_type(packet));
	signal_put(hdr, low + 119, 1, packet->tag >> 9);
	signal_put(hdr, low + 115, 1, packet->tag >> 8);
	if (packet->dwords)
		signal_put(hdr, low + 96, 10, packet->dwords);
	if (packet->kind != COMPLETION) {
		signal_put(hdr, low + 72, 8, packet->tag);
		signal_put(hdr, low + 64, 8, packet->last_be << 4 | packet->first_be);
		return;
	}
	signal_put(hdr, low + 110, 1, packet->outcome == POISONED);
	signal_put(hdr, low + 77, 3, packet->outcome == BAD_STATUS ? 1U << below(3) : 0);
	signal_put(hdr, low + 64, 12, packet->lacking);
	signal_put(hdr, low + 40, 8, packet->tag);
	signal_put(hdr, low + 32, 7, packet->offset);
}

static void put_stream(const struct port *port, const struct stream *stream)
{
	signal_set(port->ready, stream->ready);
	if (!stream->fresh && !settings.mishap)
		return;
	signal_scramble(port->sop, !stream->valid);
	signal_scramble(port->eop, !stream->valid);
	signal_scramble(port->hdr, !stream->valid);
	for (unsigned int at = 0; at < stream->segments; at++) {
		const struct segment *segment = &stream->beat[at];

		signal_put(port->valid, at, 1, segment->used);
		if (!segment->used)
			continue;
		signal_put(port->sop, at, 1, segment->start);
		signal_put(port->eop, at, 1, segment->stop);
		if (segment->start)
			put_header(port->hdr, 128 * at, &segment->packet);
	}
}

static bool cycle(bool offers_work, struct truth *truth)
{
	bool busy = pcie_cycle(offers_work, truth);

	put_stream(&tx, &pcie.tx);
	put_stream(&rx, &pcie.rx);
	signal_set(pending[0], truth->reads.pending);
	signal_set(pending[1], truth->write_side.pending);
	for (unsigned int i = 0; i < 3; i++)
		signal_set(credits[i], pcie.free_credits[i]);
	return busy;
}

const struct bus tlp_bus = { "tlp", declare, pcie_reset, cycle, true };
