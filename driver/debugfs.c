// SPDX-License-Identifier: GPL-2.0-only
/* perf_evidence/<address>/{registers,statistics} in debugfs. The format may change. */
#include <linux/debugfs.h>
#include <linux/seq_file.h>
#include <linux/slab.h>

#include "compat.h"
#include "interfaces.h"

#define TAP_NAME(bit, ID, name, meaning) [bit] = #name,

static const char *const tap_names[] = { PERF_EVIDENCE_TAP_TABLE(TAP_NAME) };

static struct dentry *root;

static void register_name(struct seq_file *out, unsigned int offset, const char *name)
{
	seq_printf(out, "0x%03x %-24s ", offset, name);
}

static void register_show(struct seq_file *out, unsigned int offset, const char *name, u32 value)
{
	register_name(out, offset, name);
	seq_printf(out, "%u\n", value);
}

static void identity_show(struct seq_file *out, const struct pev_identity *identity)
{
	const struct perf_evidence_info *info = &identity->info;

	register_name(out, PERF_EVIDENCE_REG_MAGIC, "magic");
	seq_printf(out, "0x%08x\n", identity->magic);
	register_name(out, PERF_EVIDENCE_REG_VERSION, "version");
	seq_printf(out, "%u.%u\n", upper_16_bits(info->version), lower_16_bits(info->version));
	register_name(out, PERF_EVIDENCE_REG_BUILD_ID_LO, "build_id");
	seq_printf(out, "0x%016llx\n", info->build_id);
	register_show(out, PERF_EVIDENCE_REG_CLOCK_HZ, "clock_hz", info->clock_hz);
	register_show(out, PERF_EVIDENCE_REG_TAGS, "tags", info->tags);
	register_name(out, PERF_EVIDENCE_REG_TAPS, "taps");
	seq_printf(out, "0x%x", info->taps);
	for (unsigned int bit = 0; bit < ARRAY_SIZE(tap_names); bit++)
		if (info->taps & BIT(bit))
			seq_printf(out, " %s", tap_names[bit]);
	seq_putc(out, '\n');
	register_name(out, PERF_EVIDENCE_REG_FLAGS, "flags");
	seq_printf(out, "0x%x%s%s\n", info->flags,
		   info->flags & PERF_EVIDENCE_FLAG_SIMULATED ? " simulated" : "",
		   info->flags & PERF_EVIDENCE_FLAG_READ64 ? " read64" : "");
	register_show(out, PERF_EVIDENCE_REG_ADDRESS_BITS, "address_bits", info->address_bits);
	register_show(out, PERF_EVIDENCE_REG_COUNTERS, "counters", identity->counters);
	register_show(out, PERF_EVIDENCE_REG_STEADY_CYCLES, "steady_cycles", info->steady_cycles);
	register_show(out, PERF_EVIDENCE_REG_STEADY_TAGS, "steady_tags", info->steady_tags);
}

static void snapshot_show(struct seq_file *out, const struct pev_block *block,
			  const struct perf_evidence_snapshot *snapshot)
{
	register_show(out, PERF_EVIDENCE_REG_SEQUENCE, "sequence", snapshot->sequence);
	register_name(out, PERF_EVIDENCE_REG_COOKIE, "cookie");
	seq_printf(out, "of epoch %llu\n", snapshot->epoch);
	for (unsigned int id = 0; id < PEV_COUNTERS; id++) {
		register_name(out, PERF_EVIDENCE_REG_COUNTER(id), pev_counters[id].name);
		if (test_bit(id, block->present))
			seq_printf(out, "%llu %s\n", snapshot->value[id], pev_counters[id].unit);
		else
			seq_puts(out, "absent\n");
	}
}

static int registers_show(struct seq_file *out, void *unused)
{
	struct perf_evidence_snapshot *snapshot = kmalloc(sizeof(*snapshot), GFP_KERNEL);
	struct pev_block *block = out->private;
	int err;

	if (!snapshot)
		return -ENOMEM;
	identity_show(out, &block->identity);
	err = pev_block_snapshot(block, NULL, snapshot);
	if (err)
		seq_printf(out, "no snapshot: %pe\n", ERR_PTR(err));
	else
		snapshot_show(out, block, snapshot);
	kfree(snapshot);
	return 0;
}
DEFINE_SHOW_ATTRIBUTE(registers);

static int statistics_show(struct seq_file *out, void *unused)
{
	struct pev_block *block = out->private;
	struct pev_statistics statistics;

	pev_block_statistics(block, &statistics);
	seq_printf(out, "snapshots %llu\n", statistics.snapshots);
	seq_printf(out, "perf_samples %llu\n", statistics.perf_samples);
	seq_printf(out, "retries %llu\n", statistics.retries);
	seq_printf(out, "failures %llu\n", statistics.failures);
	seq_printf(out, "epochs %llu\n", statistics.epochs);
	seq_printf(out, "accesses %lu\n", atomic_long_read(&block->hw.accesses));
	seq_printf(out, "accesses_irqs_off %lu\n", atomic_long_read(&block->hw.accesses_irqs_off));
	return 0;
}
DEFINE_SHOW_ATTRIBUTE(statistics);

struct dentry *pev_debugfs_add(struct pev_block *block)
{
	struct dentry *folder = debugfs_create_dir(pci_name(block->pdev), root);

	debugfs_create_file("registers", 0400, folder, block, &registers_fops);
	debugfs_create_file("statistics", 0400, folder, block, &statistics_fops);
	return folder;
}

void pev_debugfs_remove(struct dentry *folder)
{
	debugfs_remove(folder);
}

void pev_debugfs_init(void)
{
	root = debugfs_create_dir(KBUILD_MODNAME, NULL);
}

void pev_debugfs_exit(void)
{
	debugfs_remove(root);
}
