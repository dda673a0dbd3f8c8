// SPDX-License-Identifier: GPL-2.0-only
#include <linux/errno.h>
#include <linux/io.h>
#include <linux/irqflags.h>
#include <linux/kernel.h>
#include <linux/string.h>

#include "compat.h"
#include "hw.h"

/*
 * A bridge may let a read overtake the command. Each poll passes through the block's
 * own clock, so a count bounds the wait at any clock rate where a time would not.
 */
#define LATCH_POLLS 16

static void hw_count(struct pev_hw *hw, unsigned int accesses)
{
	atomic_long_add(accesses, &hw->accesses);
	if (irqs_disabled())
		atomic_long_add(accesses, &hw->accesses_irqs_off);
}

static u32 hw_read32(struct pev_hw *hw, unsigned int reg)
{
	hw_count(hw, 1);
	return readl(hw->regs + reg);
}

static void hw_write32(struct pev_hw *hw, unsigned int reg, u32 value)
{
	hw_count(hw, 1);
	writel(value, hw->regs + reg);
}

static bool hw_reads_whole(const struct pev_hw *hw)
{
	return IS_ENABLED(CONFIG_64BIT) && hw->read64;
}

static unsigned int hw_read64_cost(const struct pev_hw *hw)
{
	return hw_reads_whole(hw) ? 1 : 2;
}

/* The caller counts the accesses. */
static u64 hw_read64(const struct pev_hw *hw, unsigned int reg)
{
	u32 low;

#ifdef CONFIG_64BIT
	if (hw_reads_whole(hw))
		return readq(hw->regs + reg);
#endif
	low = readl(hw->regs + reg);
	return (u64)readl(hw->regs + reg + 4) << 32 | low;
}

bool pev_hw_answers(struct pev_hw *hw)
{
	return hw_read32(hw, PERF_EVIDENCE_REG_MAGIC) == PERF_EVIDENCE_MAGIC;
}

int pev_hw_identify(struct pev_hw *hw, struct pev_identity *identity)
{
	struct perf_evidence_info *info = &identity->info;

	memset(identity, 0, sizeof(*identity));
	identity->magic = hw_read32(hw, PERF_EVIDENCE_REG_MAGIC);
	if (identity->magic != PERF_EVIDENCE_MAGIC)
		return -ENODEV;
	info->version = hw_read32(hw, PERF_EVIDENCE_REG_VERSION);
	if (upper_16_bits(info->version) != PERF_EVIDENCE_VERSION_MAJOR)
		return -EPROTONOSUPPORT;

	info->build_id = hw_read32(hw, PERF_EVIDENCE_REG_BUILD_ID_LO);
	info->build_id |= (u64)hw_read32(hw, PERF_EVIDENCE_REG_BUILD_ID_HI) << 32;
	info->clock_hz = hw_read32(hw, PERF_EVIDENCE_REG_CLOCK_HZ);
	info->tags = hw_read32(hw, PERF_EVIDENCE_REG_TAGS);
	info->taps = hw_read32(hw, PERF_EVIDENCE_REG_TAPS);
	info->flags = hw_read32(hw, PERF_EVIDENCE_REG_FLAGS);
	info->address_bits = hw_read32(hw, PERF_EVIDENCE_REG_ADDRESS_BITS);
	info->steady_cycles = hw_read32(hw, PERF_EVIDENCE_REG_STEADY_CYCLES);
	info->steady_tags = hw_read32(hw, PERF_EVIDENCE_REG_STEADY_TAGS);
	identity->counters = hw_read32(hw, PERF_EVIDENCE_REG_COUNTERS);
	return pev_hw_answers(hw) ? 0 : -ENODEV;
}

void pev_hw_clear(struct pev_hw *hw, u32 cookie)
{
	hw_write32(hw, PERF_EVIDENCE_REG_COMMAND, PERF_EVIDENCE_COMMAND_CLEAR);
	hw_write32(hw, PERF_EVIDENCE_REG_COOKIE, cookie);
	/* Flushes the posted writes. */
	hw_read32(hw, PERF_EVIDENCE_REG_COOKIE);
}

/* A read from a dead device can take a whole completion timeout, so give up at the first. */
static int hw_read_sequence(struct pev_hw *hw, u32 *sequence)
{
	*sequence = hw_read32(hw, PERF_EVIDENCE_REG_SEQUENCE);
	return *sequence == U32_MAX && !pev_hw_answers(hw) ? -ENODEV : 0;
}

/* Returns the cookie, which shares a 64-bit register with the snapshot number. */
static u32 hw_read_cookie(struct pev_hw *hw, u32 *sequence)
{
	u64 both = hw_read64(hw, PERF_EVIDENCE_REG_SEQUENCE);

	BUILD_BUG_ON(PERF_EVIDENCE_REG_COOKIE - PERF_EVIDENCE_REG_SEQUENCE != 4);
	hw_count(hw, hw_read64_cost(hw));
	*sequence = lower_32_bits(both);
	return upper_32_bits(both);
}

int pev_hw_latch(struct pev_hw *hw, u32 cookie, bool restart_peaks, u32 *sequence)
{
	u32 command = PERF_EVIDENCE_COMMAND_SNAPSHOT;
	u32 before;
	int err;

	/* Without the cookie this may be another design, which must not be written to. */
	if (hw_read_cookie(hw, &before) != cookie)
		return -ESTALE;
	if (restart_peaks)
		command |= PERF_EVIDENCE_COMMAND_RESTART_PEAKS;
	hw_write32(hw, PERF_EVIDENCE_REG_COMMAND, command);

	for (unsigned int poll = 0; poll < LATCH_POLLS; poll++) {
		err = hw_read_sequence(hw, sequence);
		if (err || *sequence != before)
			return err;
	}
	return -ETIMEDOUT;
}

int pev_hw_read_counters(struct pev_hw *hw, const unsigned long *ids, u64 *value)
{
	unsigned int id, reads = 0;
	int err = 0;

	for_each_set_bit(id, ids, PEV_COUNTERS) {
		value[id] = hw_read64(hw, PERF_EVIDENCE_REG_COUNTER(id));
		reads++;
		/* As above. All ones can also be a saturated sum, or a least of nothing. */
		if (value[id] == U64_MAX && pev_counters[id].kind != PERF_EVIDENCE_KIND_MIN &&
		    !pev_hw_answers(hw)) {
			err = -ENODEV;
			break;
		}
	}
	hw_count(hw, reads * hw_read64_cost(hw));
	return err;
}

int pev_hw_verify(struct pev_hw *hw, u32 sequence, u32 cookie)
{
	u32 latest;

	if (hw_read_cookie(hw, &latest) != cookie)
		return -ESTALE;
	return latest == sequence ? 0 : -EAGAIN;
}
