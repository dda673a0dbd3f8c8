// SPDX-License-Identifier: GPL-2.0-or-later
#include "read_path.h"

/* The host cuts completions only at multiples of this. */
#define COMPLETION_BOUNDARY 64

void read_path_configure(struct read_path *path, const struct settings *settings,
			 const struct negotiated *terms)
{
	pipe_set_rate(&path->completer, settings->completer_gb_s);
	pipe_set_rate(&path->sink, settings->sink_gb_s);
	link_train(&path->link, LINK_DOWNSTREAM, settings, terms);
	path->completion_bytes = terms->mps;
	if (settings->completion_bytes)
		path->completion_bytes = MIN(settings->completion_bytes, terms->mps);
	path->port.width = settings->port_bytes;
	path->rtt_ns = settings->rtt_ns;
	path->jitter = settings->jitter / 100;
}

static void flights_push(struct read_path *path, struct flight flight)
{
	unsigned int hole = path->flight_count++;

	for (; hole && path->flights[(hole - 1) / 2].lands_at > flight.lands_at;
	     hole = (hole - 1) / 2)
		path->flights[hole] = path->flights[(hole - 1) / 2];
	path->flights[hole] = flight;
}

static struct flight flights_pop(struct read_path *path)
{
	struct flight *heap = path->flights;
	unsigned int count = --path->flight_count, hole = 0;
	struct flight first = heap[0], last = heap[count];

	for (unsigned int child = 1; child < count; child = 2 * hole + 1) {
		child += heap[child + 1].lands_at < heap[child].lands_at;
		if (heap[child].lands_at >= last.lands_at)
			break;
		heap[hole] = heap[child];
		hole = child;
	}
	heap[hole] = last;
	return first;
}

static uint64_t draw_round_trip(struct read_path *path)
{
	double spread = path->jitter * (2 * random_unit(&path->random) - 1);

	return cycles_from_ns(path->rtt_ns * (1 + spread)) * TICKS_PER_CYCLE;
}

void read_path_issue(struct read_path *path, uint64_t now, uint16_t tag, uint32_t address,
		     uint16_t bytes)
{
	struct read_request *request = &path->request[tag];
	unsigned int skew = address % COMPLETION_BOUNDARY;
	unsigned int completions = howmany(skew + bytes, path->completion_bytes);
	unsigned int wire_bytes = link_wire_bytes(&path->link, bytes, completions);
	uint64_t round_trip = draw_round_trip(path), alone;

	request->bytes = bytes;
	request->bytes_left = bytes;
	request->next_completion_bytes = MIN(bytes, path->completion_bytes - skew);
	request->completions_left = completions;
	request->completion_wire_bytes = wire_bytes / completions;
	request->completer_ticks = pipe_ticks(&path->completer, bytes);
	request->link_ticks = pipe_ticks(&path->link.pipe, wire_bytes);
	request->sink_ticks = pipe_ticks(&path->sink, bytes);
	request->completion_ticks = request->link_ticks / completions;
	alone = request->completer_ticks + MAX(request->link_ticks, request->sink_ticks) +
		port_ticks(&path->port, request->next_completion_bytes);
	flights_push(path, (struct flight){ now + round_trip - MIN(alone, round_trip), tag });
}

static void serve(struct read_path *path, const struct pace *pace, struct flight flight)
{
	struct read_request *request = &path->request[flight.tag];
	uint64_t ticks = MAX(request->completer_ticks, pipe_ticks(&pace->pipe, request->bytes));
	uint64_t served_at = pipe_pass(&path->completer, flight.lands_at, ticks);

	request->received_at = pipe_pass(&path->link.pipe, served_at, request->link_ticks);
	path->landed[path->served++ % SETTINGS_MAX_TAGS] = flight.tag;
}

static void receive(struct read_path *path, uint64_t now, struct block_taps *taps)
{
	while (path->received != path->served) {
		uint16_t tag = path->landed[path->received % SETTINGS_MAX_TAGS];
		struct read_request *request = &path->request[tag];
		unsigned int behind = request->completions_left - 1;
		bool is_last = !behind && path->received + 1 == path->served && !path->flight_count;

		if (request->received_at - behind * request->completion_ticks > now)
			return;
		if (!port_move(&path->port, request->next_completion_bytes, is_last, taps))
			return;
		taps->completions++;
		taps->replay_rx_bytes += link_replay(&path->link, request->completion_wire_bytes);
		request->completions_left = behind;
		request->bytes_left -= request->next_completion_bytes;
		request->next_completion_bytes = MIN(request->bytes_left, path->completion_bytes);
		path->received += !behind;
	}
}

/* The sink starts on a read's first byte. */
static bool sink_is_through(struct read_path *path, const struct pace *pace,
			    const struct read_request *request, uint64_t now)
{
	if (!path->sink_has_read)
		pipe_pass(&path->sink, request->received_at - request->link_ticks,
			  MAX(request->sink_ticks, pipe_ticks(&pace->pipe, request->bytes)));
	path->sink_has_read = true;
	return !pace->stopped && path->sink.free_at <= now;
}

static void retire(struct read_path *path, const struct pace *pace, uint64_t now,
		   struct block_taps *taps)
{
	for (; path->retired != path->received; path->retired++) {
		uint16_t tag = path->landed[path->retired % SETTINGS_MAX_TAGS];

		if (!sink_is_through(path, pace, &path->request[tag], now) ||
		    taps->retires == BLOCK_RETIRE_LANES) {
			taps->completions_held = true;
			return;
		}
		path->sink_has_read = false;
		taps->retire_tag[taps->retires] = tag;
		taps->retire_bytes[taps->retires++] = path->request[tag].bytes;
	}
}

/* A part that is stopped spends the cycle on nothing, so it cannot catch up afterwards. */
void read_path_step(struct read_path *path, const struct paces *paces, uint64_t now,
		    struct block_taps *taps)
{
	const struct pace *completer = &paces->of[PART_COMPLETER], *sink = &paces->of[PART_SINK];

	if (completer->stopped)
		pipe_pass(&path->completer, now, TICKS_PER_CYCLE);
	if (sink->stopped)
		pipe_pass(&path->sink, now, TICKS_PER_CYCLE);
	while (!completer->stopped && path->flight_count && path->flights[0].lands_at <= now)
		serve(path, completer, flights_pop(path));
	receive(path, now, taps);
	retire(path, sink, now, taps);
}
