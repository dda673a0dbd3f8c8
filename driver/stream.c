// SPDX-License-Identifier: GPL-2.0-only
#include <linux/ktime.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "compat.h"
#include "stream.h"

#define RING_RECORDS 128
#define RECORD_BYTES sizeof(struct perf_evidence_snapshot)

static unsigned int stream_queued(const struct pev_stream *stream)
{
	/* Each pairs with the release that hands a slot to the other side. */
	return smp_load_acquire(&stream->head) - smp_load_acquire(&stream->tail);
}

/* Rests for as long as the last snapshot took, so that a slow block cannot take a whole CPU. */
static int stream_snapshot(struct pev_stream *stream, struct perf_evidence_snapshot *record)
{
	u64 start = ktime_get_ns(), end;
	int err;

	if (start < stream->rested_ns || stream_queued(stream) == RING_RECORDS)
		return -EBUSY;
	err = pev_block_snapshot(stream->block, stream->reader, record);
	end = ktime_get_ns();
	stream->rested_ns = end + (end - start);
	return err;
}

static void stream_work(struct work_struct *work)
{
	struct pev_stream *stream = container_of(work, struct pev_stream, work);
	struct perf_evidence_snapshot *record = &stream->ring[stream->head % RING_RECORDS];
	int err = stream_snapshot(stream, record);

	if (err)
		atomic64_inc(&stream->dropped);
	/* A rest, a full ring or a reset under way will pass. */
	if (err == -EBUSY && !pev_block_is_overdue(stream->block))
		return;

	atomic_set(&stream->error, err);
	if (!err) {
		record->dropped = atomic64_read(&stream->dropped);
		/* Publishes the record to stream_queued(). */
		smp_store_release(&stream->head, stream->head + 1);
	}
	wake_up_interruptible_all(&stream->block->wait);
}

static enum hrtimer_restart stream_tick(struct hrtimer *timer)
{
	struct pev_stream *stream = container_of(timer, struct pev_stream, timer);
	u64 periods;

	if (pev_block_is_gone(stream->block))
		return HRTIMER_NORESTART;
	periods = hrtimer_forward_now(timer, ns_to_ktime(stream->period_ns));
	if (periods && queue_work(system_dfl_wq, &stream->work))
		periods--;
	atomic64_add(periods, &stream->dropped);
	return HRTIMER_RESTART;
}

void pev_stream_init(struct pev_stream *stream, struct pev_block *block, struct pev_reader *reader)
{
	stream->block = block;
	stream->reader = reader;
	mutex_init(&stream->mutex);
	INIT_WORK(&stream->work, stream_work);
	hrtimer_setup(&stream->timer, stream_tick, CLOCK_MONOTONIC, HRTIMER_MODE_REL);
}

static void stream_halt(struct pev_stream *stream)
{
	hrtimer_cancel(&stream->timer);
	cancel_work_sync(&stream->work);
}

void pev_stream_destroy(struct pev_stream *stream)
{
	stream_halt(stream);
	mutex_destroy(&stream->mutex);
	kvfree(stream->ring);
}

static int stream_restart(struct pev_stream *stream, u64 period_ns)
{
	if (period_ns && !stream->ring) {
		stream->ring = kvcalloc(RING_RECORDS, RECORD_BYTES, GFP_KERNEL_ACCOUNT);
		if (!stream->ring)
			return -ENOMEM;
	}
	stream_halt(stream);
	WRITE_ONCE(stream->period_ns, period_ns);
	atomic_set(&stream->error, 0);
	if (period_ns) {
		WRITE_ONCE(stream->tail, stream->head);
		atomic64_set(&stream->dropped, 0);
		stream->rested_ns = 0;
		hrtimer_start(&stream->timer, 0, HRTIMER_MODE_REL);
	}
	return 0;
}

int pev_stream_set(struct pev_stream *stream, const struct perf_evidence_stream *request)
{
	u64 period_ns = request->period_ns;
	int err;

	if (memchr_inv(request->reserved, 0, sizeof(request->reserved)) ||
	    (period_ns && period_ns < PERF_EVIDENCE_MIN_PERIOD_NS) ||
	    period_ns > PERF_EVIDENCE_MAX_PERIOD_NS)
		return -EINVAL;
	if (mutex_lock_interruptible(&stream->mutex))
		return -ERESTARTSYS;
	err = stream_restart(stream, period_ns);
	mutex_unlock(&stream->mutex);
	wake_up_interruptible_all(&stream->block->wait);
	return err;
}

__poll_t pev_stream_poll(struct pev_stream *stream)
{
	int err = pev_block_is_gone(stream->block) ? -ENODEV : atomic_read(&stream->error);
	__poll_t events = stream_queued(stream) ? EPOLLIN | EPOLLRDNORM : 0;

	if (err)
		events |= err == -ENODEV ? EPOLLERR | EPOLLHUP : EPOLLERR;
	return events;
}

static ssize_t stream_take(struct pev_stream *stream, char __user *buf, size_t size)
{
	size_t records = min_t(size_t, stream_queued(stream), size / RECORD_BYTES);
	size_t done;
	int err;

	if (!records) {
		if (pev_block_is_gone(stream->block))
			return -ENODEV;
		err = atomic_xchg(&stream->error, 0);
		if (err)
			return err;
		return stream->period_ns ? -EAGAIN : -ENODATA;
	}
	for (done = 0; done < records; done++) {
		if (copy_to_user(buf + done * RECORD_BYTES,
				 &stream->ring[stream->tail % RING_RECORDS], RECORD_BYTES))
			break;
		/* Frees the slot for stream_queued(). */
		smp_store_release(&stream->tail, stream->tail + 1);
	}
	return done ? (ssize_t)(done * RECORD_BYTES) : -EFAULT;
}

static bool stream_has_news(struct pev_stream *stream)
{
	return pev_stream_poll(stream) || !READ_ONCE(stream->period_ns);
}

ssize_t pev_stream_read(struct pev_stream *stream, char __user *buf, size_t size, bool wait)
{
	ssize_t result;

	if (size < RECORD_BYTES)
		return -EINVAL;
	for (;;) {
		if (mutex_lock_interruptible(&stream->mutex))
			return -ERESTARTSYS;
		result = stream_take(stream, buf, size);
		mutex_unlock(&stream->mutex);
		if (result != -EAGAIN || !wait)
			return result;
		if (wait_event_interruptible(stream->block->wait, stream_has_news(stream)))
			return -ERESTARTSYS;
	}
}
