/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The counter block's RTL under Verilator, for C callers.
 *
 * The block pulls its taps from a callback once a cycle, also during register
 * accesses, so whatever feeds it cannot tell whether anyone is reading.
 */
#ifndef BLOCK_H
#define BLOCK_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BLOCK_CLOCK_HZ 250000000
#define BLOCK_RETIRE_LANES 4

/* What happens in one cycle. */
struct block_taps {
	bool issue;
	uint16_t issue_tag;
	uint16_t issue_bytes;
	uint16_t issue_overhead_bytes; /* the part of issue_bytes that is not application data */

	uint8_t retires; /* lanes in use, from lane 0 */
	uint16_t retire_tag[BLOCK_RETIRE_LANES];
	uint16_t retire_bytes[BLOCK_RETIRE_LANES];

	uint16_t occupancy; /* as the cycle begins, before its issue and retires */
	uint16_t tag_limit;

	bool stall_no_tag;
	bool stall_no_credit;
	bool stall_no_work;
	bool stall_host;
	bool stall_no_buffer;

	uint8_t completions;
	uint8_t completions_failed;
	bool completions_held;

	bool credit_wait_nph;
	bool credit_wait_ph;
	bool credit_wait_pd;
	uint16_t credits_nph;
	uint16_t credits_ph;
	uint16_t credits_pd;

	bool write;
	uint16_t write_bytes;
	uint16_t write_overhead_bytes;
	bool write_stall_no_credit;
	bool write_stall_no_work;
	bool write_stall_host;

	uint16_t replay_rx_bytes;
	uint16_t replay_tx_bytes;
	uint8_t drops;

	bool completion_beat; /* the device takes a beat of completion data */
	bool engine_full;
};

enum block_variant {
	BLOCK_ALL_TAPS,
	BLOCK_BASIC_TAPS, /* the basic taps with their tag ids; no 64-bit reads */
	BLOCK_BASIC_ONLY, /* likewise, without the tag ids */
	BLOCK_UNLATCHED, /* all taps, mutated so that reads see the running counters */
};

/* Fills in @taps, which arrives zeroed, for the next cycle. */
typedef void block_feed_fn(void *context, struct block_taps *taps);

struct block;

/* Returns a block fresh from reset, or NULL if memory is short. */
struct block *block_new(enum block_variant variant, unsigned int pool_tags, block_feed_fn *feed,
			void *context);
void block_free(struct block *block);

/* Pulses the reset input. The feed is not called. */
void block_reset(struct block *block);
void block_run(struct block *block, uint64_t cycles);

/* AXI4-Lite transactions. Each runs the few cycles that it takes. */
uint32_t block_read32(struct block *block, uint32_t offset);
uint64_t block_read64(struct block *block, uint32_t offset);
void block_write32(struct block *block, uint32_t offset, uint32_t value);

#ifdef __cplusplus
}
#endif

#endif /* BLOCK_H */
