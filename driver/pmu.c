// SPDX-License-Identifier: GPL-2.0-only
/*
 * The perf PMU perf_evidenceN: a counting event for each additive counter.
 *
 * Perf brackets the work on a group, and on a whole CPU when it reschedules, with
 * pmu_disable() or a transaction. Events that start, stop or are read inside a bracket wait for
 * its end, where one sample of just their counters serves them all. So a group starts, is read
 * and stops on one snapshot, and an event that perf stops and starts again to make room for
 * another costs no access and loses nothing.
 */
#include <linux/cpu.h>
#include <linux/cpuhotplug.h>
#include <linux/module.h>
#include <linux/perf_event.h>
#include <linux/slab.h>

#include "interfaces.h"

#define EVENT_DISCONTINUITIES 0xffff

/* What an event in a batch waits for, in hw.flags. */
#define PENDING_START BIT(0)
#define PENDING_READ BIT(1)
#define PENDING_STOP BIT(2)
/* It was stopped to move to another CPU, and goes on there from the same count. */
#define MOVING BIT(3)

struct pev_batch {
	unsigned int depth; /* of open brackets */
	struct list_head events;
	u64 value[PEV_COUNTERS];
};

struct pev_pmu {
	struct pmu pmu;
	char name[24];
	struct pev_batch __percpu *batch;
	struct hlist_node hotplug;
	int cpu;
	bool migrating;

	raw_spinlock_t lock; /* guards the rest; taken before the block's lock */
	struct pev_block *block;
	DECLARE_BITMAP(present, PEV_COUNTERS);
};

static enum cpuhp_state hotplug_state;

static struct pev_pmu *to_pev_pmu(struct pmu *pmu)
{
	return container_of(pmu, struct pev_pmu, pmu);
}

static bool pmu_offers(const struct pev_pmu *pmu, u64 config)
{
	if (config >= PEV_COUNTERS)
		return config == EVENT_DISCONTINUITIES;
	return pev_counters[config].kind == PERF_EVIDENCE_KIND_SUM &&
	       test_bit(config, pmu->present);
}

static ssize_t cpumask_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "%d\n", READ_ONCE(to_pev_pmu(dev_get_drvdata(dev))->cpu));
}
static DEVICE_ATTR_RO(cpumask);

static struct attribute *cpumask_attrs[] = { &dev_attr_cpumask.attr, NULL };
static const struct attribute_group cpumask_group = { .attrs = cpumask_attrs };

PMU_FORMAT_ATTR(event, "config:0-15");

static struct attribute *format_attrs[] = { &format_attr_event.attr, NULL };
static const struct attribute_group format_group = { .name = "format", .attrs = format_attrs };

/* One for each counter, then discontinuities. */
static struct perf_pmu_events_attr events[PEV_COUNTERS + 1];
static struct attribute *event_attrs[ARRAY_SIZE(events) + 1];

static ssize_t event_name_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	return sysfs_emit(buf, "event=0x%llx\n",
			  container_of(attr, struct perf_pmu_events_attr, attr)->id);
}

static umode_t event_is_visible(struct kobject *kobj, struct attribute *attr, int i)
{
	struct pev_pmu *pmu = to_pev_pmu(dev_get_drvdata(kobj_to_dev(kobj)));

	return pmu_offers(pmu, events[i].id) ? attr->mode : 0;
}

static const struct attribute_group events_group = {
	.name = "events",
	.attrs = event_attrs,
	.is_visible = event_is_visible,
};

static const struct attribute_group *pmu_groups[] = {
	&cpumask_group,
	&format_group,
	&events_group,
	NULL,
};

static void event_name(unsigned int i, const char *name, u64 config)
{
	sysfs_attr_init(&events[i].attr.attr);
	events[i].attr.attr.name = name;
	events[i].attr.attr.mode = 0444;
	events[i].attr.show = event_name_show;
	events[i].id = config;
	event_attrs[i] = &events[i].attr.attr;
}

/* An event keeps the epoch of its prev_count in hw.config, and adds nothing across two. */
static void event_update(struct perf_event *event, u64 epoch, const u64 *value)
{
	bool starting = event->hw.flags & PENDING_START;
	u64 config = event->attr.config, before = event->hw.config;

	if (config == EVENT_DISCONTINUITIES) {
		/* An outage counts once, when it is first seen. */
		if (starting ? !epoch : before && epoch != before)
			local64_inc(&event->count);
	} else if (epoch) {
		u64 previous = local64_xchg(&event->hw.prev_count, value[config]);

		if (!starting && epoch == before)
			local64_add(value[config] - previous, &event->count);
	}
	event->hw.config = epoch;
}

static void batch_run(struct pev_pmu *pmu, struct pev_batch *batch)
{
	DECLARE_BITMAP(ids, PEV_COUNTERS) = {};
	struct perf_event *event, *next;
	unsigned long flags;
	u64 epoch;

	raw_spin_lock_irqsave(&pmu->lock, flags);
	list_for_each_entry(event, &batch->events, active_entry)
		if (event->attr.config < PEV_COUNTERS)
			__set_bit(event->attr.config, ids);
	bitmap_and(ids, ids, pmu->present, PEV_COUNTERS);
	epoch = pmu->block ? pev_block_sample(pmu->block, ids, batch->value) : 0;

	list_for_each_entry_safe(event, next, &batch->events, active_entry) {
		/* The function may have come back without this tap. */
		event_update(event, pmu_offers(pmu, event->attr.config) ? epoch : 0, batch->value);
		event->hw.flags &= MOVING;
		list_del_init(&event->active_entry);
	}
	raw_spin_unlock_irqrestore(&pmu->lock, flags);
}

static void bracket_open(struct pmu *pmu)
{
	this_cpu_ptr(to_pev_pmu(pmu)->batch)->depth++;
}

static void bracket_close(struct pmu *pmu)
{
	struct pev_batch *batch = this_cpu_ptr(to_pev_pmu(pmu)->batch);

	if (batch->depth && !--batch->depth && !list_empty(&batch->events))
		batch_run(to_pev_pmu(pmu), batch);
}

static void pmu_start_txn(struct pmu *pmu, unsigned int flags)
{
	bracket_open(pmu);
}

static int pmu_commit_txn(struct pmu *pmu)
{
	bracket_close(pmu);
	return 0;
}

/* Perf closes a bracket before it lets go of the events in it. Outside one, this acts at once. */
static void event_request(struct perf_event *event, int pending)
{
	struct pev_batch *batch = this_cpu_ptr(to_pev_pmu(event->pmu)->batch);

	bracket_open(event->pmu);
	event->hw.flags |= pending;
	if (list_empty(&event->active_entry))
		list_add_tail(&event->active_entry, &batch->events);
	bracket_close(event->pmu);
}

static void event_read(struct perf_event *event)
{
	/* BPF can ask from an NMI, which may have interrupted a holder of the locks. */
	if (!in_nmi() && !(event->hw.state & PERF_HES_STOPPED))
		event_request(event, PENDING_READ);
}

static void event_start(struct perf_event *event, int flags)
{
	bool moved = (event->hw.flags & MOVING) && READ_ONCE(to_pev_pmu(event->pmu)->migrating);

	event->hw.state = 0;
	event->hw.flags &= ~MOVING;
	if (!(event->hw.flags & PENDING_STOP)) {
		event_request(event, moved ? PENDING_READ : PENDING_START);
		return;
	}
	event->hw.flags &= ~PENDING_STOP;
	if (!event->hw.flags)
		list_del_init(&event->active_entry);
}

static void event_stop(struct perf_event *event, int flags)
{
	if (event->hw.state & PERF_HES_STOPPED)
		return;
	event->hw.state = PERF_HES_STOPPED | PERF_HES_UPTODATE;
	if (READ_ONCE(to_pev_pmu(event->pmu)->migrating))
		event->hw.flags |= MOVING;
	event_request(event, PENDING_STOP);
}

static int event_add(struct perf_event *event, int flags)
{
	event->hw.state = PERF_HES_STOPPED | PERF_HES_UPTODATE;
	if (flags & PERF_EF_START)
		event_start(event, flags);
	return 0;
}

static int event_init(struct perf_event *event)
{
	struct pev_pmu *pmu = to_pev_pmu(event->pmu);
	struct pev_block *block;
	int err = 0;

	if (event->attr.type != event->pmu->type)
		return -ENOENT;
	if (is_sampling_event(event))
		return -EOPNOTSUPP;
	/* The device knows no tasks or cgroups, and another PMU's leader would split a group. */
	if (event->cpu < 0 || (event->attach_state & PERF_ATTACH_TASK) ||
	    event->group_leader->pmu != event->pmu)
		return -EINVAL;

	raw_spin_lock_irq(&pmu->lock);
	block = pmu->block;
	if (!block)
		err = -ENODEV;
	else if (!pmu_offers(pmu, event->attr.config))
		err = -EINVAL;
	else
		pev_block_get(block);
	raw_spin_unlock_irq(&pmu->lock);
	if (err)
		return err;
	/* The last chance to sleep. An event that starts on a lost block counts nothing. */
	pev_block_revive(block);
	pev_block_put(block);
	event->cpu = READ_ONCE(pmu->cpu);
	return 0;
}

static int pmu_cpu_offline(unsigned int cpu, struct hlist_node *node)
{
	struct pev_pmu *pmu = hlist_entry(node, struct pev_pmu, hotplug);
	unsigned int target = cpumask_any_but(cpu_online_mask, cpu);

	if (pmu->cpu != cpu || target >= nr_cpu_ids)
		return 0;
	WRITE_ONCE(pmu->cpu, target);
	WRITE_ONCE(pmu->migrating, true);
	perf_pmu_migrate_context(&pmu->pmu, cpu, target);
	WRITE_ONCE(pmu->migrating, false);
	return 0;
}

static const struct pmu pmu_template = {
	.module = THIS_MODULE,
	.task_ctx_nr = perf_invalid_context,
	.capabilities = PERF_PMU_CAP_NO_EXCLUDE | PERF_PMU_CAP_NO_INTERRUPT,
	.attr_groups = pmu_groups,
	.event_init = event_init,
	.add = event_add,
	.del = event_stop,
	.start = event_start,
	.stop = event_stop,
	.read = event_read,
	.pmu_disable = bracket_open,
	.pmu_enable = bracket_close,
	.start_txn = pmu_start_txn,
	.commit_txn = pmu_commit_txn,
	.cancel_txn = bracket_close,
};

static void pmu_set_block(struct pev_pmu *pmu, struct pev_block *block)
{
	raw_spin_lock_irq(&pmu->lock);
	pmu->block = block;
	if (block)
		bitmap_copy(pmu->present, block->present, PEV_COUNTERS);
	raw_spin_unlock_irq(&pmu->lock);
}

/*
 * The PCI core probes on a CPU that is near the device and not isolated, so keep that one.
 * It is chosen after the instance is added, so that it cannot leave unnoticed.
 */
static int pmu_choose_cpu(struct pev_pmu *pmu)
{
	int err = cpuhp_state_add_instance_nocalls(hotplug_state, &pmu->hotplug);

	cpus_read_lock();
	WRITE_ONCE(pmu->cpu, raw_smp_processor_id());
	cpus_read_unlock();
	return err;
}

static struct pev_pmu *pmu_create(struct pev_block *block)
{
	struct pev_pmu *pmu = kzalloc(sizeof(*pmu), GFP_KERNEL);
	int err = -ENOMEM, cpu;

	if (!pmu)
		return ERR_PTR(err);
	pmu->pmu = pmu_template;
	raw_spin_lock_init(&pmu->lock);
	bitmap_copy(pmu->present, block->present, PEV_COUNTERS);
	snprintf(pmu->name, sizeof(pmu->name), "perf_evidence%u", block->index);
	pmu->batch = alloc_percpu(struct pev_batch);
	if (!pmu->batch)
		goto free;
	for_each_possible_cpu(cpu) INIT_LIST_HEAD(&per_cpu_ptr(pmu->batch, cpu)->events);
	/* No event can be opened until there is a block, by when a CPU has been chosen. */
	err = perf_pmu_register(&pmu->pmu, pmu->name, -1);
	if (err)
		goto free;
	err = pmu_choose_cpu(pmu);
	if (!err)
		return pmu;
	perf_pmu_unregister(&pmu->pmu);
free:
	free_percpu(pmu->batch);
	kfree(pmu);
	return ERR_PTR(err);
}

int pev_pmu_connect(struct pev_pmu **slot, struct pev_block *block)
{
	struct pev_pmu *pmu = *slot ?: pmu_create(block);
	bool same;
	int err;

	if (IS_ERR(pmu))
		return PTR_ERR(pmu);
	*slot = pmu;
	same = bitmap_equal(pmu->present, block->present, PEV_COUNTERS);
	pmu_set_block(pmu, block);
	if (same || !pmu->pmu.dev)
		return 0;
	/* The function has come back with other taps. */
	err = sysfs_update_group(&pmu->pmu.dev->kobj, &events_group);
	if (err)
		pmu_set_block(pmu, NULL);
	return err;
}

void pev_pmu_disconnect(struct pev_pmu *pmu)
{
	if (pmu)
		pmu_set_block(pmu, NULL);
}

void pev_pmu_destroy(struct pev_pmu *pmu)
{
	cpuhp_state_remove_instance_nocalls(hotplug_state, &pmu->hotplug);
	perf_pmu_unregister(&pmu->pmu);
	free_percpu(pmu->batch);
	kfree(pmu);
}

int pev_pmu_init(void)
{
	int state;

	for (unsigned int id = 0; id < PEV_COUNTERS; id++)
		event_name(id, id == PERF_EVIDENCE_CYCLES ? "device_cycles" : pev_counters[id].name,
			   id);
	event_name(PEV_COUNTERS, "discontinuities", EVENT_DISCONTINUITIES);

	state = cpuhp_setup_state_multi(CPUHP_AP_ONLINE_DYN, "perf/perf_evidence:online", NULL,
					pmu_cpu_offline);
	if (state < 0)
		return state;
	hotplug_state = state;
	return 0;
}

void pev_pmu_exit(void)
{
	cpuhp_remove_multi_state(hotplug_state);
}
