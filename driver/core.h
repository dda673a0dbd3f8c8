/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * One counter block, shared by readers that cannot disturb each other.
 *
 * Lifetime. Open files outlive the device, so they hold a reference to the block, and
 * the block holds one to the PCI device. The registers and config space are touched
 * only under @mutex or @lock and after a look at @state; pausing and shutting down
 * change @state under both, so no access is under way when they return. A block with a
 * @guard is touched only under @mutex, and so never by perf.
 *
 * Snapshots. The hardware has one set of latches. Readers that can sleep take turns
 * on @mutex, hold @lock only to latch, and read with interrupts on. Perf cannot wait
 * for them: it takes @lock, rescues their peaks and latches over them. They see that
 * the snapshot number moved, and try again.
 *
 * Epochs. Whenever the counts cannot be trusted to continue, the block is cleared and
 * gets a new epoch. Epochs are never 0, and are not reused while the module is loaded.
 * Only a holder of @mutex starts one, with interrupts on: a read from a device that is
 * lost can take a whole completion timeout. Perf leaves a lost block to @revival.
 */
#ifndef PEV_CORE_H
#define PEV_CORE_H

#include <linux/irq_work.h>
#include <linux/kref.h>
#include <linux/list.h>
#include <linux/mutex.h>
#include <linux/pci.h>
#include <linux/spinlock.h>
#include <linux/wait.h>
#include <linux/workqueue.h>

#include "guard.h"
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
	struct pev_guard *guard; /* NULL if the owner makes the four calls; ends with PEV_GONE */
	unsigned int index;
	struct pev_identity identity;
	DECLARE_BITMAP(present, PEV_COUNTERS);
	DECLARE_BITMAP(present_peaks, PEV_COUNTERS);

	struct kref kref;
	struct pev_hw hw;
	wait_queue_head_t wait; /* woken for a stream's records, and when the block goes */
	struct irq_work revival_request; /* perf may run under the scheduler's locks */
	struct work_struct revival;

	struct mutex mutex; /* guards the next four, and every reader */
	bool busy; /* paused, or the guard last said so */
	unsigned long busy_since; /* in jiffies */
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

/*
 * Identifies the block at @regs, or else behind @guard, without writing to it. Fails as the guard
 * does, or logs why the block is refused.
 */
struct pev_block *pev_block_create(struct pci_dev *pdev, void __iomem *regs,
				   struct pev_guard *guard);
void pev_block_get(struct pev_block *block);
void pev_block_put(struct pev_block *block);

/*
 * A block is created paused. Resuming starts a new epoch, which behind a guard waits for the next
 * access. Shutting down is final.
 */
void pev_block_pause(struct pev_block *block);
void pev_block_resume(struct pev_block *block);
void pev_block_shut_down(struct pev_block *block);

static inline bool pev_block_is_gone(const struct pev_block *block)
{
	return READ_ONCE(block->state) == PEV_GONE;
}

/*
 * Takes the mutex if the device may be touched. Else -ENODEV, -EBUSY (paused), -EINTR, or what
 * the guard says.
 */
int pev_block_enter(struct pev_block *block, enum pev_access access);
void pev_block_leave(struct pev_block *block);

/*
 * Nothing announces the end of -EBUSY behind a guard. So for that @err this sleeps a moment and
 * returns true, until 10 seconds after the jiffies @since. A signal makes @err -ERESTARTSYS.
 */
bool pev_should_retry(int *err, unsigned long since);
/* Whether the block has been busy for that long already, as it is when recovery fails. */
bool pev_block_is_overdue(const struct pev_block *block);

/* Tries to start a new epoch if the block is lost. */
void pev_block_revive(struct pev_block *block);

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
