// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdlib.h>
#include <string.h>

#include "credits.h"
#include "model.h"
#include "read_path.h"
#include "workload.h"

#define DATA_CREDIT_BYTES 16
#define PPM 1000000

/* A read transfer that has begun to issue. One more than there are tags can be open. */
#define MAX_OPEN_READS (SETTINGS_MAX_TAGS + 1)

/* Hands out the ids from 0 up, and prefers those that came back. */
struct id_pool {
	unsigned int used, returned;
	uint16_t stack[MAX_OPEN_READS];
};

/* The next TLP of a transfer. */
struct piece {
	unsigned int bytes;
	uint32_t address;
	bool is_overhead;
};

struct model {
	struct settings settings;
	struct model_totals totals;
	uint64_t now; /* the start of this cycle, in ticks */
	bool stopped, paused;

	unsigned int usable_tags, read_limit, write_limit;
	unsigned int buffer_used;
	unsigned int core_ppm, core_phase;
	bool core_ready;
	struct pipe throttle;
	uint64_t next_read_cycle, next_write_cycle; /* by the engine's issue rate */
	struct paces paces;
	struct link upstream;
	bool l0s, l1;
	uint64_t awake_at;

	struct id_pool tags, open_reads;
	int issuing; /* the open read at the head of the queue, or -1 */
	uint16_t open_read_of[SETTINGS_MAX_TAGS];
	uint16_t holders[MAX_OPEN_READS]; /* its tags, and one more while it is issuing */
	bool is_overhead[SETTINGS_MAX_TAGS];

	struct credits nph, ph, pd;
	struct read_path path;
	struct workload workload;
};

static uint16_t id_pool_take(struct id_pool *pool)
{
	pool->used++;
	return pool->returned ? pool->stack[--pool->returned] : pool->used - 1;
}

static void id_pool_give(struct id_pool *pool, uint16_t id)
{
	pool->used--;
	pool->stack[pool->returned++] = id;
}

struct model *model_new(void)
{
	return calloc(1, sizeof(struct model));
}

void model_free(struct model *model)
{
	free(model);
}

void model_negotiate(struct model *model, const struct negotiated *terms)
{
	const struct settings *settings = &model->settings;

	model->usable_tags = MIN(settings->tags, terms->tag_space);
	model->write_limit = terms->mps;
	model->read_limit = terms->mrrs;
	if (settings->request_limit == REQUEST_LIMIT_MPS)
		model->read_limit = MIN(terms->mps, terms->mrrs);
	model->l0s = terms->l0s;
	model->l1 = terms->l1;
	link_train(&model->upstream, LINK_UPSTREAM, settings, terms);
	read_path_configure(&model->path, settings, terms);
}

static void advertise(struct credits *credits, unsigned int count, const struct settings *settings)
{
	credits->advertised = count;
	credits->delay = cycles_from_ns(settings->credit_return_ns);
}

void model_start(struct model *model, const struct settings *settings,
		 const struct negotiated *terms)
{
	memset(model, 0, sizeof(*model));
	model->settings = *settings;
	model->issuing = -1;
	model->core_ppm = settings->host_accept * PPM / 100 + 0.5;
	advertise(&model->nph, settings->nph, settings);
	advertise(&model->ph, settings->ph, settings);
	advertise(&model->pd, settings->pd, settings);
	model->path.random = random_seeded(settings->seed, 1);
	workload_start(&model->workload, &model->settings);
	model_time_run(model, 0);
	model_throttle(model, settings->hidden_gb_s);
	model_negotiate(model, terms);
}

void model_time_run(struct model *model, uint64_t cycle)
{
	paces_schedule(&model->paces, &model->settings, cycle);
}

bool model_has_exited(const struct model *model)
{
	return model->totals.cycles >= model->paces.exited.from && !model->workload.outstanding;
}

void model_stop(struct model *model)
{
	model->stopped = true;
	model_time_run(model, PACE_NEVER);
}

bool model_is_drained(const struct model *model)
{
	return model->stopped && !model->tags.used;
}

void model_throttle(struct model *model, double gb_s)
{
	pipe_set_rate(&model->throttle, gb_s);
}

void model_pause(struct model *model, bool paused)
{
	model->paused = paused;
}

const struct model_totals *model_totals(const struct model *model)
{
	return &model->totals;
}

static void finish_transfer(struct model *model)
{
	workload_finish_transfer(&model->workload, model->now);
	model->totals.transfers++;
}

static void retire_read(struct model *model, uint16_t tag, unsigned int bytes)
{
	uint16_t open_read = model->open_read_of[tag];

	id_pool_give(&model->tags, tag);
	model->buffer_used -= bytes;
	model->totals.requests++;
	model->totals.bytes += bytes;
	model->totals.overhead_bytes += model->is_overhead[tag] ? bytes : 0;
	if (!--model->holders[open_read]) {
		id_pool_give(&model->open_reads, open_read);
		finish_transfer(model);
	}
}

/* A piece that has more to follow ends on a boundary, and none crosses a page. */
static struct piece piece_next(const struct model *model, const struct transfer *transfer,
			       bool is_overhead, unsigned int limit)
{
	unsigned int bytes = transfer->data_left, address = transfer->address;

	if (is_overhead)
		return (struct piece){ MIN(transfer->overhead_left, limit), 0, true };
	if (bytes > limit)
		bytes = limit - (address & (MIN(model->settings.cut_bytes, limit) - 1));
	bytes = MIN(bytes, SETTINGS_PAGE_BYTES - address % SETTINGS_PAGE_BYTES);
	return (struct piece){ bytes, address, false };
}

/* Before each TLP. L0s needs only an idle transmitter; L1 also needs no read to be out. */
static void wake_link(struct model *model)
{
	const struct settings *settings = &model->settings;
	uint64_t idle_from = MAX(model->upstream.pipe.free_at, model->awake_at);
	bool may_sleep = model->l0s || (model->l1 && !model->tags.used);

	if (may_sleep &&
	    model->now >= idle_from + cycles_from_ns(settings->sleep_ns) * TICKS_PER_CYCLE)
		model->awake_at = model->now + cycles_from_ns(settings->wake_ns) * TICKS_PER_CYCLE;
}

/* Sends the TLP, which carries @payload bytes. Returns true if it was the transfer's last. */
static bool piece_send(struct model *model, struct transfer *transfer, struct piece piece,
		       unsigned int payload, struct block_taps *taps)
{
	struct link *link = &model->upstream;
	unsigned int wire_bytes = link_wire_bytes(link, payload, 1);

	pipe_pass_bytes(&link->pipe, model->now, wire_bytes);
	pipe_pass_bytes(&model->throttle, model->now, piece.bytes);
	pipe_pass_bytes(&model->paces.of[PART_ENGINE].pipe, model->now, piece.bytes);
	pipe_pass_bytes(&model->paces.of[PART_CORE].pipe, model->now, piece.bytes);
	taps->replay_tx_bytes += link_replay(link, wire_bytes);
	if (piece.is_overhead) {
		transfer->overhead_left -= piece.bytes;
	} else {
		transfer->data_left -= piece.bytes;
		transfer->address += piece.bytes;
	}
	return !transfer->data_left && !transfer->overhead_left;
}

static void issue_read(struct model *model, struct transfer *transfer, struct piece piece,
		       struct block_taps *taps)
{
	uint16_t tag;

	wake_link(model);
	tag = id_pool_take(&model->tags);
	model->next_read_cycle = model->totals.cycles + model->settings.issue_cycles;
	if (model->issuing < 0) {
		model->issuing = id_pool_take(&model->open_reads);
		model->holders[model->issuing] = 1;
	}
	model->open_read_of[tag] = model->issuing;
	model->holders[model->issuing]++;
	model->is_overhead[tag] = piece.is_overhead;
	model->buffer_used += piece.bytes;
	credits_spend(&model->nph, model->totals.cycles, 1);
	read_path_issue(&model->path, MAX(model->now, model->awake_at), tag, piece.address,
			piece.bytes);
	if (piece_send(model, transfer, piece, 0, taps)) {
		model->holders[model->issuing]--;
		model->issuing = -1;
		transfer_queue_pop(&model->workload.reads);
	}
	taps->issue = true;
	taps->issue_tag = tag;
	taps->issue_bytes = piece.bytes;
	taps->issue_overhead_bytes = piece.is_overhead ? piece.bytes : 0;
}

static void issue_write(struct model *model, struct transfer *transfer, struct piece piece,
			struct block_taps *taps)
{
	wake_link(model);
	model->next_write_cycle = model->totals.cycles + model->settings.issue_cycles;
	credits_spend(&model->ph, model->totals.cycles, 1);
	credits_spend(&model->pd, model->totals.cycles, howmany(piece.bytes, DATA_CREDIT_BYTES));
	if (piece_send(model, transfer, piece, piece.bytes, taps)) {
		transfer_queue_pop(&model->workload.writes);
		finish_transfer(model);
	}
	taps->write = true;
	taps->write_bytes = piece.bytes;
	taps->write_overhead_bytes = piece.is_overhead ? piece.bytes : 0;
	model->totals.writes++;
	model->totals.write_bytes += piece.bytes;
	model->totals.overhead_bytes += taps->write_overhead_bytes;
}

static bool host_refuses(const struct model *model)
{
	return !model->core_ready || !pipe_is_ready(&model->upstream.pipe, model->now) ||
	       !pace_is_ready(&model->paces.of[PART_CORE], model->now);
}

/* No stall shows that it is not. */
static bool engine_is_ready(const struct model *model, uint64_t next_cycle)
{
	return model->totals.cycles >= next_cycle && pipe_is_ready(&model->throttle, model->now) &&
	       pace_is_ready(&model->paces.of[PART_ENGINE], model->now);
}

/* A read that is larger than the whole buffer goes alone, so nothing hangs. */
static bool buffer_lacks(const struct model *model, unsigned int bytes)
{
	unsigned int size = model->settings.completion_buffer;

	return size && model->buffer_used && model->buffer_used + bytes > size;
}

/* The descriptor goes before the data. */
static void try_read(struct model *model, struct transfer *transfer, struct block_taps *taps)
{
	unsigned int entries = model->settings.engine_queue;
	struct piece piece;

	taps->stall_no_work = !transfer;
	taps->engine_full = entries && model->open_reads.used >= entries;
	if (!transfer || !engine_is_ready(model, model->next_read_cycle))
		return;
	if (taps->engine_full && model->issuing < 0)
		return;
	if (model->tags.used >= model->usable_tags) {
		taps->stall_no_tag = true;
		return;
	}
	piece = piece_next(model, transfer, transfer->overhead_left, model->read_limit);
	taps->credit_wait_nph = credits_lack(&model->nph, 1);
	if (buffer_lacks(model, piece.bytes))
		taps->stall_no_buffer = true;
	else if (taps->credit_wait_nph)
		taps->stall_no_credit = true;
	else if (host_refuses(model))
		taps->stall_host = true;
	else
		issue_read(model, transfer, piece, taps);
}

/* The status goes after the data. */
static void try_write(struct model *model, struct transfer *transfer, struct block_taps *taps)
{
	struct piece piece;

	taps->write_stall_no_work = !transfer;
	if (!transfer || !engine_is_ready(model, model->next_write_cycle))
		return;
	piece = piece_next(model, transfer, !transfer->data_left, model->write_limit);
	taps->credit_wait_ph = credits_lack(&model->ph, 1);
	taps->credit_wait_pd = credits_lack(&model->pd, howmany(piece.bytes, DATA_CREDIT_BYTES));
	if (taps->credit_wait_ph || taps->credit_wait_pd)
		taps->write_stall_no_credit = true;
	else if (host_refuses(model))
		taps->write_stall_host = true;
	else
		issue_write(model, transfer, piece, taps);
}

static void run_engine(struct model *model, struct block_taps *taps)
{
	struct transfer *read = NULL, *write = NULL;
	int32_t lead;

	if (!model->stopped && !model->paused) {
		unsigned int drops = workload_supply(&model->workload,
						     &model->paces.of[PART_SUPPLY], model->now);

		taps->drops = MIN(drops, UINT8_MAX);
		model->totals.drops += drops;
		model->totals.batches = model->workload.batches;
		read = transfer_queue_first(&model->workload.reads);
		write = transfer_queue_first(&model->workload.writes);
	}
	lead = read && write ? transfer_lead(read, write) : 0;
	if (lead > 0) {
		try_write(model, write, taps);
		try_read(model, lead > WORKLOAD_MAX_LEAD ? NULL : read, taps);
	} else {
		try_read(model, read, taps);
		try_write(model, -lead > WORKLOAD_MAX_LEAD ? NULL : write, taps);
	}
}

static void run_core(struct model *model, struct block_taps *taps)
{
	model->core_phase += model->core_ppm;
	model->core_ready = model->core_phase >= PPM;
	if (model->core_ready)
		model->core_phase -= PPM;
	credits_collect(&model->nph, model->totals.cycles);
	credits_collect(&model->ph, model->totals.cycles);
	credits_collect(&model->pd, model->totals.cycles);
	taps->credits_nph = model->nph.advertised;
	taps->credits_ph = model->ph.advertised;
	taps->credits_pd = model->pd.advertised;
}

void model_step(struct model *model, struct block_taps *taps)
{
	taps->occupancy = model->tags.used;
	taps->tag_limit = model->usable_tags;
	if (model->totals.cycles >= model->paces.next_change)
		paces_update(&model->paces, model->totals.cycles);
	read_path_step(&model->path, &model->paces, model->now, taps);
	for (unsigned int lane = 0; lane < taps->retires; lane++)
		retire_read(model, taps->retire_tag[lane], taps->retire_bytes[lane]);
	run_core(model, taps);
	run_engine(model, taps);
	model->totals.cycles++;
	model->now += TICKS_PER_CYCLE;
}
