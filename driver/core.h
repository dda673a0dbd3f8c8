/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * One counter block, shared by readers that cannot disturb each other.
 *
 * Lifetime. Open files outlive the device, so they hold a reference to the block, and
 * the block holds one to the PCI device. The registers and config space are touched
 * only under @mutex or @lock and after a look at @state; pausing and shutting down
 * change @state under both, so no access is under way when they return.
 *
 * Snapshots. The hardware has one set of latches. Readers that can sleep take turns
 * on @mutex, hold @lock only to latch, and read with interrupts on. Perf cannot wait
 * for them: it takes @lock, rescues their peaks and latches over them. They see that
 * the snapshot number moved, and try again.
 *
 * Epochs. Whenever the counts cannot be trusted to continue, the block is cleared and
 * gets a new epoch. Epochs are never 0, and are not reused while the module is loaded.
 */
#ifndef PEV_CORE_H
#define PEV_CORE_H

#include <linux/kref.h>
#include <linux/list.h>
#include <linux/mutex.h>
#include <linux/pci.h>
#include <linux/spinlock.h>
#include <linux/wait.h>

#include "hw.h"

enum pev_state {
	PEV_LIVE,
	PEV_LOST, /* the next access tries to start a new epoch */
	PEV_PAUSED,
	PEV_GONE,
};

struct pev_statistics {
	u64 snapshots;
	u64 perf_samples;
	u64 retries;
	u64 failures;
	u64 epochs;
};

struct pev_block {
	/* These are constant once the block has started. */
	struct pci_dev *pdev;
	unsigned int index;
	struct pev_identity identity;
	DECLARE_BITMAP(present, PEV_COUNTERS);
	DECLARE_BITMAP(present_peaks, PEV_COUNTERS);

	struct kref kref;
	struct pev_hw hw;
	wait_queue_head_t wait; /* woken when a pause ends or the block goes */
	unsigned long paused_at; /* in jiffies */

	struct mutex mutex; /* guards the next two, and every reader */
	struct list_head readers;
	int logged_error;

	raw_spinlock_t lock; /* guards the command register and the rest */
	enum pev_state state;
	u64 epoch;
	bool peaks_unread; /* the latches hold peaks that nobody has folded yet */
	u64 rescued_peaks[PEV_COUNTERS];
	struct pev_statistics statistics;
};

/* Collects the peaks of everyone's snapshots until its own next one. */
struct pev_reader {
	struct list_head node;
	u64 epoch;
	u64 peaks[PEV_COUNTERS];
};

/* Identifies the block without writing to it, and logs why if it is refused. */
struct pev_block *pev_block_create(struct pci_dev *pdev, void __iomem *regs);
void pev_block_get(struct pev_block *block);
void pev_block_put(struct pev_block *block);

/* A block is created paused. Resuming starts a new epoch; shutting down is final. */
void pev_block_pause(struct pev_block *block);
void pev_block_resume(struct pev_block *block);
void pev_block_shut_down(struct pev_block *block);

static inline bool pev_block_is_gone(const struct pev_block *block)
{
	return READ_ONCE(block->state) == PEV_GONE;
}

/* Takes the mutex if the device may be touched. Else -ENODEV, -EBUSY (paused) or -EINTR. */
int pev_block_enter(struct pev_block *block);
void pev_block_leave(struct pev_block *block);

/* Waits for a pause to end. Returns -EBUSY after 10 seconds, or -ERESTARTSYS. */
int pev_block_await(struct pev_block *block);
/* Whether a pause has lasted that long already, as it does when recovery fails. */
bool pev_block_is_overdue(const struct pev_block *block);

int pev_reader_add(struct pev_block *block, struct pev_reader *reader);
void pev_reader_remove(struct pev_block *block, struct pev_reader *reader);

/*
 * Reads every counter, with @reader's peaks, or those since anyone's last snapshot if it
 * is NULL. Fails as pev_block_enter() does, with -ENODEV if the block does not answer or
 * is now another design, with -ETIMEDOUT if it does not latch, and with -EIO if it keeps
 * being reset or latched behind the driver's back.
 */
int pev_block_snapshot(struct pev_block *block, struct pev_reader *reader,
		       struct perf_evidence_snapshot *snapshot);

/* Reads the counters in @ids into @value and never sleeps. Returns their epoch, or 0. */
u64 pev_block_sample(struct pev_block *block, const unsigned long *ids, u64 *value);

/* Clears the hardware, which starts a new epoch for every reader. */
int pev_block_clear(struct pev_block *block);

void pev_block_statistics(struct pev_block *block, struct pev_statistics *statistics);

#endif /* PEV_CORE_H */
