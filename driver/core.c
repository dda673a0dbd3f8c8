// SPDX-License-Identifier: GPL-2.0-only
#include <linux/jiffies.h>
#include <linux/ktime.h>
#include <linux/sched/signal.h>
#include <linux/slab.h>

#include "compat.h"
#include "core.h"
#include "log.h"

/* The last attempt keeps the lock throughout, so that perf cannot starve a reader. */
#define SNAPSHOT_ATTEMPTS 3
#define BUSY_PATIENCE (10 * HZ)
#define BUSY_RETRY_MS 10

static atomic64_t last_epoch = ATOMIC64_INIT(0);

/* Never the zero that a reset leaves. */
static u32 epoch_cookie(u64 epoch)
{
	return lower_32_bits(epoch) | BIT(31);
}

static void block_log_refusal(struct pev_block *block, int err)
{
	u32 version = block->identity.info.version;

	if (err == -EPROTONOSUPPORT)
		pev_notice(
			block->pdev,
			"counter block has version %u.%u, but perf_evidence knows only %u.x: use the driver that came with the RTL\n",
			upper_16_bits(version), lower_16_bits(version),
			PERF_EVIDENCE_VERSION_MAJOR);
	else
		pev_notice(
			block->pdev,
			"no counter block answers (magic %#010x, expected %#010x): check the BAR and offset\n",
			block->identity.magic, PERF_EVIDENCE_MAGIC);
}

static void block_find_counters(struct pev_block *block)
{
	const struct pev_identity *identity = &block->identity;

	for (unsigned int id = 0; id < PEV_COUNTERS && id < identity->counters; id++) {
		if (!(identity->info.taps & pev_counters[id].tap))
			continue;
		__set_bit(id, block->present);
		if (pev_counter_is_peak(id))
			__set_bit(id, block->present_peaks);
	}
}

static int block_guard_enter(struct pev_block *block, enum pev_access access)
{
	int err;

	if (!block->guard)
		return 0;
	err = pev_guard_enter(block->guard, access);
	block->hw.regs = block->guard->regs;
	return err;
}

static void block_guard_leave(struct pev_block *block)
{
	if (block->guard)
		pev_guard_leave(block->guard);
}

static int block_identify(struct pev_block *block)
{
	int err = block_guard_enter(block, PEV_REGISTERS);

	if (err == -ENODEV)
		pev_notice(block->pdev, "the function does not answer: check the link\n");
	if (err)
		return err;
	err = pev_hw_identify(&block->hw, &block->identity);
	block_guard_leave(block);
	if (err)
		block_log_refusal(block, err);
	return err;
}

static void revival_run(struct work_struct *work)
{
	pev_block_revive(container_of(work, struct pev_block, revival));
}

static void revival_queue(struct irq_work *request)
{
	queue_work(system_dfl_wq,
		   &container_of(request, struct pev_block, revival_request)->revival);
}

struct pev_block *pev_block_create(struct pci_dev *pdev, void __iomem *regs,
				   struct pev_guard *guard)
{
	struct pev_block *block = kzalloc(sizeof(*block), GFP_KERNEL);
	int err;

	if (!block)
		return ERR_PTR(-ENOMEM);
	kref_init(&block->kref);
	init_waitqueue_head(&block->wait);
	init_irq_work(&block->revival_request, revival_queue);
	INIT_WORK(&block->revival, revival_run);
	mutex_init(&block->mutex);
	INIT_LIST_HEAD(&block->readers);
	raw_spin_lock_init(&block->lock);
	block->pdev = pci_dev_get(pdev);
	block->guard = guard;
	block->hw.regs = regs;
	block->state = PEV_PAUSED;

	err = block_identify(block);
	if (err) {
		pev_block_put(block);
		return ERR_PTR(err);
	}
	block->hw.read64 = block->identity.info.flags & PERF_EVIDENCE_FLAG_READ64;
	block_find_counters(block);
	return block;
}

static void block_release(struct kref *kref)
{
	struct pev_block *block = container_of(kref, struct pev_block, kref);

	pci_dev_put(block->pdev);
	mutex_destroy(&block->mutex);
	kfree(block);
}

void pev_block_get(struct pev_block *block)
{
	kref_get(&block->kref);
}

void pev_block_put(struct pev_block *block)
{
	kref_put(&block->kref, block_release);
}

static int block_check_state(const struct pev_block *block)
{
	enum pev_state state = READ_ONCE(block->state);

	if (state == PEV_GONE)
		return -ENODEV;
	return state == PEV_PAUSED ? -EBUSY : 0;
}

static void block_set_state(struct pev_block *block, enum pev_state state)
{
	lockdep_assert_held(&block->mutex);
	raw_spin_lock_irq(&block->lock);
	WRITE_ONCE(block->state, state);
	raw_spin_unlock_irq(&block->lock);
}

/* An FPGA may come back as another design, which is neither written to nor believed. */
static int block_start_epoch(struct pev_block *block)
{
	struct pev_identity identity;
	u64 epoch;

	/* This keeps perf away from the registers. */
	block_set_state(block, PEV_LOST);
	if (pci_channel_offline(block->pdev) || pev_hw_identify(&block->hw, &identity) ||
	    memcmp(&identity, &block->identity, sizeof(identity)))
		return -ENODEV;
	epoch = atomic64_inc_return(&last_epoch);
	pev_hw_clear(&block->hw, epoch_cookie(epoch));

	raw_spin_lock_irq(&block->lock);
	block->epoch = epoch;
	block->statistics.epochs++;
	pev_peaks_reset(block->rescued_peaks);
	WRITE_ONCE(block->state, PEV_LIVE);
	raw_spin_unlock_irq(&block->lock);
	return 0;
}

static int block_revive(struct pev_block *block)
{
	return READ_ONCE(block->state) == PEV_LOST ? block_start_epoch(block) : 0;
}

static void block_set_busy(struct pev_block *block, bool busy)
{
	if (!block->busy)
		WRITE_ONCE(block->busy_since, jiffies);
	WRITE_ONCE(block->busy, busy);
}

void pev_block_pause(struct pev_block *block)
{
	mutex_lock(&block->mutex);
	block_set_state(block, PEV_PAUSED);
	block_set_busy(block, true);
	mutex_unlock(&block->mutex);
}

void pev_block_resume(struct pev_block *block)
{
	mutex_lock(&block->mutex);
	block_set_busy(block, false);
	if (block->guard)
		block_set_state(block, PEV_LOST);
	else
		block_start_epoch(block);
	mutex_unlock(&block->mutex);
}

void pev_block_shut_down(struct pev_block *block)
{
	mutex_lock(&block->mutex);
	block_set_state(block, PEV_GONE);
	mutex_unlock(&block->mutex);
	wake_up_all(&block->wait);
	irq_work_sync(&block->revival_request);
	cancel_work_sync(&block->revival);
}

static int block_admit(struct pev_block *block, enum pev_access access)
{
	int err = block_check_state(block) ?: block_guard_enter(block, access);

	if (access == PEV_REGISTERS)
		block_set_busy(block, err == -EBUSY);
	return err;
}

int pev_block_enter(struct pev_block *block, enum pev_access access)
{
	int err = mutex_lock_killable(&block->mutex);

	if (err)
		return err;
	err = block_admit(block, access);
	if (err)
		mutex_unlock(&block->mutex);
	return err;
}

void pev_block_leave(struct pev_block *block)
{
	block_guard_leave(block);
	mutex_unlock(&block->mutex);
}

bool pev_should_retry(int *err, unsigned long since)
{
	if (*err != -EBUSY || time_is_before_jiffies(since + BUSY_PATIENCE))
		return false;
	schedule_timeout_interruptible(msecs_to_jiffies(BUSY_RETRY_MS));
	if (signal_pending(current))
		*err = -ERESTARTSYS;
	return *err == -EBUSY;
}

bool pev_block_is_overdue(const struct pev_block *block)
{
	return READ_ONCE(block->busy) &&
	       time_is_before_jiffies(READ_ONCE(block->busy_since) + BUSY_PATIENCE);
}

void pev_block_revive(struct pev_block *block)
{
	if (READ_ONCE(block->state) != PEV_LOST || pev_block_enter(block, PEV_REGISTERS))
		return;
	block_revive(block);
	pev_block_leave(block);
}

int pev_block_clear(struct pev_block *block)
{
	int err = pev_block_enter(block, PEV_REGISTERS);

	if (err)
		return err;
	err = block_start_epoch(block);
	pev_block_leave(block);
	return err;
}

void pev_block_statistics(struct pev_block *block, struct pev_statistics *statistics)
{
	raw_spin_lock_irq(&block->lock);
	*statistics = block->statistics;
	raw_spin_unlock_irq(&block->lock);
}

static int block_latch(struct pev_block *block, bool restart_peaks, u32 *sequence)
{
	lockdep_assert_held(&block->lock);
	if (pci_channel_offline(block->pdev))
		return -ENODEV;
	return pev_hw_latch(&block->hw, epoch_cookie(block->epoch), restart_peaks, sequence);
}

static int block_collect(struct pev_block *block, const unsigned long *ids, u64 *value,
			 u32 sequence)
{
	return pev_hw_read_counters(&block->hw, ids, value) ?:
		       pev_hw_verify(&block->hw, sequence, epoch_cookie(block->epoch));
}

static int block_collect_unlocked(struct pev_block *block, const unsigned long *ids,
				  struct perf_evidence_snapshot *snapshot) __must_hold(&block->lock)
{
	int err;

	block->peaks_unread = true;
	raw_spin_unlock_irq(&block->lock);
	err = block_collect(block, ids, snapshot->value, snapshot->sequence);
	if (!err && !pev_hw_answers(&block->hw))
		err = -ENODEV;
	raw_spin_lock_irq(&block->lock);
	block->peaks_unread = false;
	return err;
}

/* Ends the epoch after an error, unless it only means "try again". */
static void block_note_error(struct pev_block *block, int err)
{
	lockdep_assert_held(&block->lock);
	if (err == -EAGAIN) {
		block->statistics.retries++;
		return;
	}
	block->statistics.failures++;
	WRITE_ONCE(block->state, PEV_LOST);
}

static int block_try_snapshot(struct pev_block *block, const unsigned long *ids,
			      struct perf_evidence_snapshot *snapshot, bool keep_lock)
{
	int err = block_revive(block);

	raw_spin_lock_irq(&block->lock);
	if (!err)
		err = block_latch(block, true, &snapshot->sequence);
	snapshot->time_ns = ktime_get_ns();
	snapshot->epoch = block->epoch;
	if (!err && keep_lock)
		err = block_collect(block, ids, snapshot->value, snapshot->sequence);
	else if (!err)
		err = block_collect_unlocked(block, ids, snapshot);
	if (err) {
		block_note_error(block, err);
	} else {
		block->statistics.snapshots++;
		pev_peaks_fold(snapshot->value, block->rescued_peaks);
		pev_peaks_reset(block->rescued_peaks);
	}
	raw_spin_unlock_irq(&block->lock);
	return err;
}

static void block_log_change(struct pev_block *block, int err)
{
	if (err == block->logged_error)
		return;
	block->logged_error = err;
	if (!err)
		pev_info(block->pdev, "counter block is back, in a new epoch\n");
	else if (err == -ETIMEDOUT)
		pev_notice(block->pdev, "counter block does not latch: check its clock\n");
	else if (err == -EIO)
		pev_notice(block->pdev,
			   "something else keeps resetting or latching the counters\n");
	else
		pev_notice(
			block->pdev,
			"counter block is lost: check the link, or bind or attach again if the design changed\n");
}

static void reader_fold(struct pev_reader *reader, const struct perf_evidence_snapshot *snapshot)
{
	if (reader->epoch != snapshot->epoch)
		pev_peaks_reset(reader->peaks);
	reader->epoch = snapshot->epoch;
	pev_peaks_fold(reader->peaks, snapshot->value);
}

/* @ids must include the peaks, since they are restarted. */
static int block_snapshot(struct pev_block *block, const unsigned long *ids,
			  struct perf_evidence_snapshot *snapshot)
{
	struct pev_reader *reader;
	int err = -EAGAIN;

	lockdep_assert_held(&block->mutex);
	memset(snapshot, 0, sizeof(*snapshot));
	for (int left = SNAPSHOT_ATTEMPTS; left && (err == -EAGAIN || err == -ESTALE); left--)
		err = block_try_snapshot(block, ids, snapshot, left == 1);
	if (err == -EAGAIN || err == -ESTALE)
		err = -EIO;
	block_log_change(block, err);
	if (err)
		return err;

	list_for_each_entry(reader, &block->readers, node)
		reader_fold(reader, snapshot);
	return 0;
}

int pev_block_snapshot(struct pev_block *block, struct pev_reader *reader,
		       struct perf_evidence_snapshot *snapshot)
{
	int err = pev_block_enter(block, PEV_REGISTERS);
	unsigned int id;

	if (err)
		return err;
	err = block_snapshot(block, block->present, snapshot);
	if (!err && reader) {
		pev_peaks_fold(snapshot->value, reader->peaks);
		pev_peaks_reset(reader->peaks);
	}
	pev_block_leave(block);

	BUILD_BUG_ON(PEV_COUNTERS > PERF_EVIDENCE_MAX_COUNTERS);
	for_each_set_bit(id, block->present, PEV_COUNTERS)
		snapshot->present[id / 64] |= BIT_ULL(id % 64);
	return err;
}

u64 pev_block_sample(struct pev_block *block, const unsigned long *ids, u64 *value)
{
	unsigned long flags;
	u64 epoch = 0;
	u32 sequence;
	int err;

	raw_spin_lock_irqsave(&block->lock, flags);
	if (block->state != PEV_LIVE)
		goto unlock;
	if (block->peaks_unread) {
		pev_peaks_reset(value);
		if (!pev_hw_read_counters(&block->hw, block->present_peaks, value))
			pev_peaks_fold(block->rescued_peaks, value);
		block->peaks_unread = false;
	}
	err = block_latch(block, false, &sequence) ?: block_collect(block, ids, value, sequence);
	if (err) {
		block_note_error(block, err);
		goto unlock;
	}
	block->statistics.perf_samples++;
	epoch = block->epoch;
unlock:
	if (block->state == PEV_LOST)
		irq_work_queue(&block->revival_request);
	raw_spin_unlock_irqrestore(&block->lock, flags);
	return epoch;
}

int pev_reader_add(struct pev_block *block, struct pev_reader *reader)
{
	struct perf_evidence_snapshot *scratch = kmalloc(sizeof(*scratch), GFP_KERNEL);

	if (!scratch)
		return -ENOMEM;
	mutex_lock(&block->mutex);
	/* The peaks so far belong to the others. If this fails, they may show in one snapshot. */
	if (!block_admit(block, PEV_REGISTERS)) {
		block_snapshot(block, block->present_peaks, scratch);
		block_guard_leave(block);
	}
	reader->epoch = 0;
	list_add(&reader->node, &block->readers);
	mutex_unlock(&block->mutex);
	kfree(scratch);
	return 0;
}

void pev_reader_remove(struct pev_block *block, struct pev_reader *reader)
{
	mutex_lock(&block->mutex);
	list_del(&reader->node);
	mutex_unlock(&block->mutex);
}
