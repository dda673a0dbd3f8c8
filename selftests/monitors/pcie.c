// SPDX-License-Identifier: GPL-2.0-or-later
#include <string.h>
#include <sys/param.h>

#include "pcie.h"

#define MAX_POOL 1024
#define CORE_QUEUE 16
#define MAX_WAITING 256
#define COMPLETION_BOUNDARY 64
#define ENGINE_TIMEOUT 60

enum {
	MOOD_TX,
	MOOD_TX_READY,
	MOOD_RX,
	MOOD_RX_READY,
	MOOD_READS,
	MOOD_SMALL,
	MOOD_CREDITS
};

/* One tag of the pool. */
struct slot {
	enum {
		FREE,
		TAKEN,
		ANSWERING,
		ANSWERED
	} state;
	struct packet request;
	unsigned int serial, due, address, lacking, delivered, holds;
	bool abandoned; /* its last read was never answered */
};

struct pcie pcie;

static struct {
	struct slot slots[MAX_POOL];
	struct packet waiting[MAX_WAITING]; /* for a tag from the core */
	unsigned int waiting_count, repeat, selected_cycles, advertised[3];
	bool out_of[3];
} state;

static unsigned int serials;

/* The pool's tags are spread over the whole space, and the topmost is never used. */
static unsigned int tag_of(unsigned int slot)
{
	return slot * (((1U << settings.tag_bits) - 1) / settings.pool);
}

static struct slot *slot_of(unsigned int tag)
{
	return &state.slots[tag / tag_of(1)];
}

/* Returns the first slot in the state @wanted from a random place, or -1. */
static int find_slot(unsigned int wanted)
{
	unsigned int first = below(settings.pool);

	for (unsigned int i = 0; i < settings.pool; i++) {
		unsigned int at = (first + i) % settings.pool;
		const struct slot *slot = &state.slots[at];

		if (slot->state != wanted || slot->due > now)
			continue;
		/* Piles up payload in reads that have not ended. */
		if (wanted == ANSWERING && settings.split_first && now % 1000 < 700 &&
		    slot->lacking < 1024 && now < settings.cycles)
			continue;
		return (int)at;
	}
	return -1;
}

static bool take_tag(struct packet *packet)
{
	int slot = find_slot(FREE);

	if (slot < 0)
		return false;
	state.slots[slot].state = TAKEN;
	packet->tag = tag_of((unsigned int)slot);
	return true;
}

static void size_request(struct packet *packet)
{
	unsigned int most = percent(mood(MOOD_SMALL)) ? 8 : 200, end;

	packet->bytes = below(most + 1);
	packet->offset = below(4);
	if (below(300) == 0 || (settings.split_first && packet->kind == READ)) {
		packet->bytes = 4096;
		packet->offset = 0;
	}
	end = packet->offset + packet->bytes;
	packet->dwords = MAX((end + 3) / 4, 1);
	packet->first_be = 0xf << packet->offset & 0xf;
	packet->last_be = 0xf >> (-end & 3);
	if (packet->dwords == 1) {
		packet->first_be = packet->bytes ? packet->first_be & packet->last_be : 0;
		packet->last_be = 0;
	}
}

static bool takes_tag(const struct packet *packet)
{
	return packet->kind == READ || packet->kind == ATOMIC;
}

static bool next_request(struct packet *packet)
{
	*packet = (struct packet){ .kind = percent(mood(MOOD_READS)) ? READ : WRITE,
				   .tag = below(1U << settings.tag_bits) };
	if (percent(4))
		packet->kind = ATOMIC + below(pcie.is_amd ? 2 : 3);
	size_request(packet);
	packet->discontinued = pcie.is_amd && percent(3);
	if (!takes_tag(packet) || packet->discontinued)
		return true;
	if (settings.core_tags)
		return state.waiting_count <
		       (mishap_due(MISHAP_FLOOD) ? MAX_WAITING - 8 : CORE_QUEUE);
	return take_tag(packet);
}

static void answer(struct slot *slot, struct packet *packet)
{
	unsigned int boundary = COMPLETION_BOUNDARY << below(settings.split_first ? 5 : 3);
	unsigned int part = MIN(slot->lacking, boundary - slot->address % boundary);

	if (slot->lacking == 4096 && !settings.split_first && percent(50))
		part = 4096;
	packet->tag = slot->request.tag;
	packet->offset = slot->address;
	packet->lacking = slot->lacking;
	packet->dwords = (slot->address % 4 + part + 3) / 4;
	packet->bytes = slot->request.bytes ? part : 0;
	slot->address += part;
	slot->lacking -= part;
	packet->last = !slot->lacking;
	if (settings.errors && percent(5))
		packet->outcome = POISONED + below(pcie.is_amd ? 3 : 2);
	if (packet->outcome > POISONED) {
		packet->last = true;
		packet->dwords = 0;
	}
	packet->discontinued = settings.errors && pcie.is_amd && percent(2);
	if (!packet->last)
		return;
	slot->state = ANSWERED;
	slot->holds = 1;
	if (settings.errors && percent(3) && !state.repeat) {
		slot->holds++;
		state.repeat = packet->tag + 1;
	}
}

static bool next_completion(bool offers_work, struct packet *packet)
{
	int slot;

	*packet = (struct packet){ .kind = COMPLETION, .dwords = 1, .lacking = 4, .last = true };
	if (state.repeat) {
		packet->outcome = UNEXPECTED;
		packet->tag = state.repeat - 1;
		packet->bytes = 1; /* marks it as a repeat */
		state.repeat = 0;
		return true;
	}
	if (offers_work && settings.errors && below(200) == 0) {
		packet->outcome = UNEXPECTED;
		packet->tag = (1U << settings.tag_bits) - 1;
		return true;
	}
	if (offers_work && !pcie.is_amd && percent(3)) {
		packet->kind = below(2) ? READ : WRITE;
		packet->tag = tag_of(below(settings.pool));
		size_request(packet);
		return true;
	}
	slot = find_slot(ANSWERING);
	if (slot >= 0)
		answer(&state.slots[slot], packet);
	return slot >= 0;
}

static bool start_packet(struct stream *stream, bool offers_work, unsigned int at)
{
	struct packet *packet = &stream->current.packet;
	bool is_tx = stream == &pcie.tx;

	if (stream->discontinue || (at && stream->starts_low && !stream->beat[0].used))
		return false;
	if (!percent(mood(is_tx ? MOOD_TX : MOOD_RX)))
		return false;
	if (is_tx ? !offers_work || !next_request(packet) : !next_completion(offers_work, packet))
		return false;
	stream->current.from = 0;
	stream->open = true;
	return true;
}

static void fill_beat(struct stream *stream, bool offers_work)
{
	struct segment *current = &stream->current;

	for (unsigned int at = 0; at < stream->segments; at++) {
		struct segment *segment = &stream->beat[at];
		bool start = !stream->open;
		unsigned int length;

		if (start ? !start_packet(stream, offers_work, at) :
			    stream->has_gaps && percent(10))
			continue;
		length = stream->header_dwords +
			 (current->packet.kind == READ ? 0 : current->packet.dwords);
		*segment = *current;
		segment->used = true;
		segment->start = start;
		segment->dwords = MIN(length - current->from, stream->segment_dwords);
		current->from += segment->dwords;
		segment->stop = current->from == length;
		stream->open = !segment->stop;
		stream->valid = true;
		/* An engine may give up in any beat, and need not say so again. */
		if (current->packet.discontinued && stream == &pcie.tx && current->packet.tag % 2)
			stream->discontinue |= start;
		else if (current->packet.discontinued)
			stream->discontinue |= segment->stop;
	}
}

/* Returns whether a beat moves. */
static bool run_stream(struct stream *stream, bool offers_work, unsigned int ready, bool *refused)
{
	bool closed;

	stream->ready = percent(ready);
	stream->past_ready = stream->past_ready << 1 | stream->ready;
	closed = !(stream->past_ready >> stream->ready_latency & 1);
	stream->fresh = !stream->waits;
	if (stream->fresh) {
		memset(stream->beat, 0, sizeof(stream->beat));
		stream->valid = false;
		stream->discontinue = false;
		if (!(stream->ready_latency && closed) && percent(95))
			fill_beat(stream, offers_work);
	}
	stream->waits = stream->valid && closed;
	*refused = stream->ready_latency ? closed : stream->waits;
	return stream->valid && !closed;
}

static void issue(const struct packet *packet, struct truth *truth)
{
	struct slot *slot = slot_of(packet->tag);

	truth->expired += slot->abandoned;
	truth->completions += slot->abandoned;
	truth->failed += slot->abandoned;
	*slot = (struct slot){ .state = ANSWERING,
			       .request = *packet,
			       .serial = ++serials,
			       .due = now + 1 + (percent(50) ? 0 : below(60)),
			       .address = packet->offset,
			       .lacking = MAX(packet->bytes, 1) };
	if (packet->bytes < 2048)
		slot->address += 4 * below(32);
	if (packet->kind != READ)
		return;
	truth->issued[truth->issues++] = (struct transfer){ slot->serial, packet->bytes };
	if (!pcie.is_amd && settings.errors && percent(3)) {
		slot->state = FREE;
		slot->abandoned = true;
		slot->due = now + ENGINE_TIMEOUT;
	}
}

static void take_request(const struct packet *packet, struct truth *truth)
{
	if (packet->discontinued)
		return;
	if (packet->kind == WRITE)
		truth->written[truth->writes++].bytes = packet->bytes;
	else if (takes_tag(packet) && settings.core_tags)
		state.waiting[state.waiting_count++] = *packet;
	else if (takes_tag(packet))
		issue(packet, truth);
}

static void take_completion(const struct packet *packet, struct truth *truth)
{
	struct slot *slot = slot_of(packet->tag);
	bool failed = packet->outcome != GOOD || packet->discontinued;

	if (packet->outcome == UNEXPECTED || slot->request.kind == READ) {
		truth->completions++;
		truth->failed += failed;
	}
	if (packet->outcome == UNEXPECTED && !packet->bytes)
		return;
	if (packet->outcome != UNEXPECTED && slot->request.kind == READ) {
		truth->good_bytes += failed ? 0 : packet->bytes;
		slot->delivered += failed ? 0 : packet->bytes;
		if (packet->last)
			truth->retired[truth->retires++] =
				(struct transfer){ slot->serial, slot->delivered };
	}
	if (packet->last && !--slot->holds)
		slot->state = FREE;
}

static void give_tags(struct truth *truth)
{
	for (unsigned int i = 0; i < 2; i++) {
		pcie.tag_given[i] = state.waiting_count && !mishap_due(MISHAP_FLOOD) &&
				    percent(70) && take_tag(&state.waiting[0]);
		if (!pcie.tag_given[i])
			continue;
		pcie.given_tag[i] = state.waiting[0].tag;
		issue(&state.waiting[0], truth);
		memmove(state.waiting, state.waiting + 1,
			--state.waiting_count * sizeof(*state.waiting));
	}
	truth->mishap |= state.waiting_count > MAX_WAITING / 2;
	if (mishap_due(MISHAP_STRAY) && !state.waiting_count && !pcie.tag_given[1]) {
		pcie.tag_given[1] = true;
		truth->mishap = true;
	}
}

/* AMD's core shows them from two cycles after they are selected until two after they are not. */
static void run_credits(struct truth *truth)
{
	static const unsigned int units[3] = { 1, 1, 16 };
	static unsigned int past_selections;

	if (pcie.is_amd && settings.mishap == MISHAP_NO_CREDITS)
		pcie.credits_selected = false;
	else
		pcie.credits_selected = !pcie.is_amd || now % 64 < 56 || !state.advertised[0];
	past_selections = past_selections << 1 | pcie.credits_selected;
	pcie.credits_shown = !pcie.is_amd || past_selections >> 2 & 1;
	state.selected_cycles = pcie.credits_selected ? state.selected_cycles + 1 : 0;
	for (unsigned int i = 0; i < 3; i++) {
		unsigned int least = (settings.credit_reserve + 1) * units[i];
		unsigned int left = percent(mood(MOOD_CREDITS)) ? least + below(50) :
								  below(least + 1);

		pcie.free_credits[i] = left;
		if (settings.credits && (!pcie.is_amd || state.selected_cycles >= 4)) {
			state.out_of[i] = left < least && state.advertised[i];
			state.advertised[i] = MAX(state.advertised[i], left);
		}
		truth->out_of[i] = state.out_of[i];
		truth->advertised[i] = state.advertised[i];
	}
}

/* Spoils the beat that is about to move. */
static void garble(struct truth *truth)
{
	struct segment *beat = pcie.tx.beat;

	if (mishap_due(MISHAP_NO_END) && beat[0].stop)
		beat[0].stop = false;
	else if (mishap_due(MISHAP_NO_START) && beat[0].start)
		beat[0].start = false;
	else if (mishap_due(MISHAP_WIDE_TAG) && beat[0].start && beat[0].packet.kind == READ)
		beat[0].packet.tag |= 1U << settings.tag_bits;
	else if (mishap_due(MISHAP_SAME_TAG) && beat[1].start && beat[0].start &&
		 beat[0].packet.kind == READ && beat[1].packet.kind == READ)
		beat[1].packet.tag = beat[0].packet.tag;
	else if (settings.mishap != MISHAP_NO_CREDITS)
		return;
	truth->mishap = true;
}

void pcie_reset(void)
{
	struct stream *streams[] = { &pcie.tx, &pcie.rx };

	memset(&state, 0, sizeof(state));
	for (unsigned int i = 0; i < 2; i++) {
		streams[i]->open = false;
		streams[i]->waits = false;
		streams[i]->past_ready = UINT64_MAX;
	}
}

bool pcie_cycle(bool offers_work, struct truth *truth)
{
	bool busy;

	run_credits(truth);
	/* A link is up, and its credits are known, before anything is sent. */
	if (settings.credits && !state.advertised[0] && settings.mishap != MISHAP_NO_CREDITS)
		offers_work = false;
	if (run_stream(&pcie.rx, offers_work, mood(MOOD_RX_READY), &truth->data_refused)) {
		for (struct segment *at = pcie.rx.beat; at < pcie.rx.beat + MAX_LANES; at++) {
			truth->data_moves |= at->used && at->packet.kind == COMPLETION;
			if (at->stop && at->packet.kind == COMPLETION)
				take_completion(&at->packet, truth);
		}
	}
	truth->reads.moves =
		run_stream(&pcie.tx, offers_work, mood(MOOD_TX_READY), &truth->reads.refused);
	if (truth->reads.moves) {
		for (struct segment *at = pcie.tx.beat; at < pcie.tx.beat + MAX_LANES; at++)
			if (at->stop)
				take_request(&at->packet, truth);
		garble(truth);
	}
	if (settings.core_tags)
		give_tags(truth);
	truth->write_side = truth->reads;
	truth->reads.pending = percent(50);
	truth->write_side.pending = percent(50);

	busy = pcie.tx.valid || pcie.tx.open || pcie.rx.valid || pcie.rx.open ||
	       state.waiting_count;
	for (unsigned int i = 0; i < settings.pool; i++)
		busy |= state.slots[i].state != FREE;
	return busy;
}
