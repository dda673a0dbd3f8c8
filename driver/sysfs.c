// SPDX-License-Identifier: GPL-2.0-only
/* The perf_evidence folder of the PCI device: a file for each counter, and those in files[]. */
#include <linux/slab.h>
#include <linux/sysfs.h>

#include "interfaces.h"
#include "log.h"
#include "view.h"

struct pev_file {
	const char *name;
	pev_view_fn *get;
	int (*set)(struct pev_view *view, const char *text);
	bool hex;
};

/* The device's driver data belongs to its owner, so each attribute carries its own way back. */
struct pev_attribute {
	struct device_attribute attr;
	struct pev_view *view;
	const struct pev_file *file; /* or NULL, for counter @id */
	unsigned int id;
};

static bool index_get(struct pev_view *view, u64 *value)
{
	*value = view->block->index;
	return true;
}

static bool build_id_get(struct pev_view *view, u64 *value)
{
	*value = view->block->identity.info.build_id;
	return true;
}

static bool taps_get(struct pev_view *view, u64 *value)
{
	*value = view->block->identity.info.taps;
	return true;
}

static bool simulated_get(struct pev_view *view, u64 *value)
{
	*value = !!(view->block->identity.info.flags & PERF_EVIDENCE_FLAG_SIMULATED);
	return true;
}

static bool clock_hz_get(struct pev_view *view, u64 *value)
{
	*value = view->block->identity.info.clock_hz;
	return *value;
}

static bool tags_get(struct pev_view *view, u64 *value)
{
	*value = view->block->identity.info.tags;
	return *value;
}

static bool target_get(struct pev_view *view, u64 *value)
{
	*value = view->target_mb_s;
	return *value;
}

/* An errno cannot say what to write, so the log does. Only root gets this far. */
static int target_set(struct pev_view *view, const char *text)
{
	int err = kstrtou32(text, 10, &view->target_mb_s);

	if (err)
		pev_notice(
			view->block->pdev,
			"target_rate_mb_s takes whole MB/s without a unit, such as 16000, or 0 for none\n");
	return err;
}

/* Readable only so that "cat *" succeeds. */
static bool clear_get(struct pev_view *view, u64 *value)
{
	*value = 0;
	return true;
}

static int clear_set(struct pev_view *view, const char *text)
{
	if (sysfs_streq(text, "1"))
		return pev_view_rebase(view);
	pev_notice(view->block->pdev, "clear takes only 1\n");
	return -EINVAL;
}

static const struct pev_file files[] = {
	{ "index", index_get },
	{ "build_id", build_id_get, .hex = true },
	{ "taps", taps_get, .hex = true },
	{ "simulated", simulated_get },
	{ "clock_hz", clock_hz_get },
	{ "tags", tags_get },
	{ "target_rate_mb_s", target_get, target_set },
	{ "clear", clear_get, clear_set },
	{ "epoch", pev_view_epoch },
	{ "occupancy_mean", pev_view_occupancy_mean },
	{ "observed_rtt_ns", pev_view_observed_rtt_ns },
	{ "request_bytes_mean", pev_view_request_bytes_mean },
	{ "usable_tags", pev_view_usable_tags },
	{ "negotiated_payload_bytes", pev_view_negotiated_payload_bytes },
	{ "max_read_request_bytes", pev_view_max_read_request_bytes },
	{ "payload_is_zero", pev_view_payload_is_zero },
	{ "required_tags", pev_view_required_tags },
	{ "required_tags_at_mps", pev_view_required_tags_at_mps },
	{ "undersized", pev_view_undersized },
	{ "undersized_at_mps", pev_view_undersized_at_mps },
};

#define ATTRIBUTES (PEV_COUNTERS + ARRAY_SIZE(files))

struct pev_sysfs {
	struct pev_view view;
	struct attribute_group group;
	struct attribute *list[ATTRIBUTES + 1];
	struct pev_attribute attributes[ATTRIBUTES];
};

static ssize_t attribute_show(struct device *dev, struct device_attribute *attr, char *buf)
{
	struct pev_attribute *attribute = container_of(attr, struct pev_attribute, attr);
	const struct pev_file *file = attribute->file;
	struct pev_view *view = attribute->view;
	bool known;
	u64 value;

	if (mutex_lock_killable(&view->mutex))
		return -EINTR;
	known = file ? file->get(view, &value) : pev_view_counter(view, attribute->id, &value);
	mutex_unlock(&view->mutex);

	if (!known)
		return sysfs_emit(buf, "unknown\n");
	if (file && file->hex)
		return sysfs_emit(buf, "0x%llx\n", value);
	return sysfs_emit(buf, "%llu\n", value);
}

static ssize_t attribute_store(struct device *dev, struct device_attribute *attr, const char *buf,
			       size_t count)
{
	struct pev_attribute *attribute = container_of(attr, struct pev_attribute, attr);
	struct pev_view *view = attribute->view;
	int err;

	/* What follows a NUL would be dropped unseen. */
	if (strlen(buf) != count)
		return -EINVAL;
	if (mutex_lock_killable(&view->mutex))
		return -EINTR;
	err = attribute->file->set(view, buf);
	mutex_unlock(&view->mutex);
	return err ?: count;
}

static void attribute_init(struct pev_attribute *attribute, struct pev_view *view, unsigned int id)
{
	const struct pev_file *file = id < PEV_COUNTERS ? NULL : &files[id - PEV_COUNTERS];
	struct device_attribute *attr = &attribute->attr;

	attribute->view = view;
	attribute->file = file;
	attribute->id = id;
	sysfs_attr_init(&attr->attr);
	attr->attr.name = file ? file->name : pev_counters[id].name;
	attr->attr.mode = 0444;
	attr->show = attribute_show;
	if (file && file->set) {
		attr->attr.mode = 0644;
		attr->store = attribute_store;
	}
}

struct pev_sysfs *pev_sysfs_add(struct pev_block *block)
{
	struct pev_sysfs *sysfs = kzalloc(sizeof(*sysfs), GFP_KERNEL);
	int err;

	if (!sysfs)
		return ERR_PTR(-ENOMEM);
	for (unsigned int i = 0; i < ATTRIBUTES; i++) {
		attribute_init(&sysfs->attributes[i], &sysfs->view, i);
		sysfs->list[i] = &sysfs->attributes[i].attr.attr;
	}
	sysfs->group.name = "perf_evidence";
	sysfs->group.attrs = sysfs->list;

	err = pev_view_init(&sysfs->view, block);
	if (err)
		goto free;
	err = device_add_group(&block->pdev->dev, &sysfs->group);
	if (!err)
		return sysfs;
	pev_view_destroy(&sysfs->view);
free:
	kfree(sysfs);
	return ERR_PTR(err);
}

/* Removing the group waits for its readers and writers, and keeps open files from coming back. */
void pev_sysfs_remove(struct pev_sysfs *sysfs)
{
	device_remove_group(&sysfs->view.block->pdev->dev, &sysfs->group);
	pev_view_destroy(&sysfs->view);
	kfree(sysfs);
}
