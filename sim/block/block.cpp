// SPDX-License-Identifier: GPL-2.0-or-later
/* block.h on top of the models that build.mk has Verilator make. */
#include <new>

#include "Vall.h"
#include "Vbasic.h"
#include "Vbasic_only.h"
#include "Vunlatched.h"
#include "block.h"

struct block {
	virtual ~block() = default;
	virtual void reset() = 0;
	virtual void run(uint64_t cycles) = 0;
	virtual uint64_t read(uint32_t offset, unsigned int bytes) = 0;
	virtual void write(uint32_t offset, uint32_t value) = 0;
};

namespace
{
template <class Model> class model_block final : public block
{
	VerilatedContext context;
	Model rtl{ single_threaded(&context) };
	block_feed_fn *feed;
	void *feed_context;

	static constexpr unsigned int bus_bytes = sizeof(rtl.s_axil_rdata);

	/* Otherwise each model starts a pool of threads that it never uses. */
	static VerilatedContext *single_threaded(VerilatedContext *context)
	{
		context->threads(1);
		return context;
	}

	static uint64_t pack(const uint16_t *lanes)
	{
		return lanes[0] | (uint64_t)lanes[1] << 16 | (uint64_t)lanes[2] << 32 |
		       (uint64_t)lanes[3] << 48;
	}

	void drive(const block_taps &taps)
	{
		rtl.issue = taps.issue;
		rtl.issue_tag = taps.issue_tag;
		rtl.issue_bytes = taps.issue_bytes;
		rtl.issue_overhead_bytes = taps.issue_overhead_bytes;
		rtl.retire = (1U << std::min<int>(taps.retires, BLOCK_RETIRE_LANES)) - 1;
		rtl.retire_tag = pack(taps.retire_tag);
		rtl.retire_bytes = pack(taps.retire_bytes);
		rtl.occupancy = taps.occupancy;
		rtl.tag_limit = taps.tag_limit;
		rtl.stall_no_tag = taps.stall_no_tag;
		rtl.stall_no_credit = taps.stall_no_credit;
		rtl.stall_no_work = taps.stall_no_work;
		rtl.stall_host = taps.stall_host;
		rtl.stall_no_buffer = taps.stall_no_buffer;
		rtl.completions = taps.completions;
		rtl.completions_failed = taps.completions_failed;
		rtl.completions_held = taps.completions_held;
		rtl.credit_wait_nph = taps.credit_wait_nph;
		rtl.credit_wait_ph = taps.credit_wait_ph;
		rtl.credit_wait_pd = taps.credit_wait_pd;
		rtl.credits_nph = taps.credits_nph;
		rtl.credits_ph = taps.credits_ph;
		rtl.credits_pd = taps.credits_pd;
		rtl.write = taps.write;
		rtl.write_bytes = taps.write_bytes;
		rtl.write_overhead_bytes = taps.write_overhead_bytes;
		rtl.write_stall_no_credit = taps.write_stall_no_credit;
		rtl.write_stall_no_work = taps.write_stall_no_work;
		rtl.write_stall_host = taps.write_stall_host;
		rtl.replay_rx_bytes = taps.replay_rx_bytes;
		rtl.replay_tx_bytes = taps.replay_tx_bytes;
		rtl.drops = taps.drops;
		rtl.completion_beat = taps.completion_beat;
		rtl.engine_full = taps.engine_full;
	}

	void clock()
	{
		rtl.clk = 0;
		rtl.eval_step();
		rtl.clk = 1;
		rtl.eval_step();
	}

	void cycle()
	{
		block_taps taps = {};

		feed(feed_context, &taps);
		drive(taps);
		clock();
	}

	/* Runs up to and including the cycle in which @signal is high. */
	void handshake(const CData &signal)
	{
		while (!signal)
			cycle();
		cycle();
	}

      public:
	model_block(unsigned int pool_tags, block_feed_fn *fn, void *fn_context)
	    : feed(fn), feed_context(fn_context)
	{
		rtl.pool_tags = pool_tags;
		rtl.lost_track = 0;
		rtl.s_axil_bready = 1;
		rtl.s_axil_rready = 1;
		reset();
	}

	void reset() override
	{
		rtl.rst_n = 0;
		clock();
		rtl.rst_n = 1;
	}

	void run(uint64_t cycles) override
	{
		while (cycles--)
			cycle();
	}

	uint64_t read(uint32_t offset, unsigned int bytes) override
	{
		if (bytes > bus_bytes)
			return UINT64_MAX;
		rtl.s_axil_araddr = offset & 0xfff;
		rtl.s_axil_arvalid = 1;
		handshake(rtl.s_axil_arready);
		rtl.s_axil_arvalid = 0;
		handshake(rtl.s_axil_rvalid);
		return rtl.s_axil_rdata >> 8 * (offset % bus_bytes);
	}

	void write(uint32_t offset, uint32_t value) override
	{
		unsigned int lane = offset % bus_bytes & ~3U;

		rtl.s_axil_awaddr = offset & 0xfff;
		rtl.s_axil_wdata = (uint64_t)value << 8 * lane;
		rtl.s_axil_wstrb = 0xf << lane;
		rtl.s_axil_awvalid = 1;
		rtl.s_axil_wvalid = 1;
		handshake(rtl.s_axil_awready);
		rtl.s_axil_awvalid = 0;
		rtl.s_axil_wvalid = 0;
		handshake(rtl.s_axil_bvalid);
	}
};
} // namespace

struct block *block_new(enum block_variant variant, unsigned int pool_tags, block_feed_fn *feed,
			void *context)
{
	try {
		if (variant == BLOCK_BASIC_TAPS)
			return new model_block<Vbasic>(pool_tags, feed, context);
		if (variant == BLOCK_BASIC_ONLY)
			return new model_block<Vbasic_only>(pool_tags, feed, context);
		if (variant == BLOCK_UNLATCHED)
			return new model_block<Vunlatched>(pool_tags, feed, context);
		return new model_block<Vall>(pool_tags, feed, context);
	} catch (const std::bad_alloc &) {
		return nullptr;
	}
}

void block_free(struct block *block)
{
	delete block;
}

void block_reset(struct block *block)
{
	block->reset();
}

void block_run(struct block *block, uint64_t cycles)
{
	block->run(cycles);
}

uint32_t block_read32(struct block *block, uint32_t offset)
{
	return block->read(offset, 4);
}

uint64_t block_read64(struct block *block, uint32_t offset)
{
	return block->read(offset, 8);
}

void block_write32(struct block *block, uint32_t offset, uint32_t value)
{
	block->write(offset, value);
}
