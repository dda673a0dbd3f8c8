// SPDX-License-Identifier: GPL-2.0-only
/* /dev/perf_evidenceN. Each open file is a reader of its own. */
#include <linux/fs.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "interfaces.h"
#include "sizing.h"
#include "stream.h"

struct pev_cdev {
	struct miscdevice misc;
	struct pev_block *block;
	char name[24];
};

struct pev_client {
	struct pev_block *block;
	struct pev_reader reader;
	struct pev_stream stream;
};

union pev_argument {
	struct perf_evidence_info info;
	struct perf_evidence_snapshot snapshot;
	struct perf_evidence_sizing sizing;
	struct perf_evidence_path path;
	struct perf_evidence_stream stream;
};

/* The sizes are part of the ioctl numbers, and must not depend on the architecture. */
static_assert(sizeof(struct perf_evidence_info) == 128);
static_assert(sizeof(struct perf_evidence_snapshot) == 1088);
static_assert(sizeof(struct perf_evidence_sizing) == 96);
static_assert(sizeof(struct perf_evidence_path) == 1552);
static_assert(sizeof(struct perf_evidence_stream) == 32);

/* misc_deregister() waits for this to return, so the cdev and its block are still there. */
static int cdev_open(struct inode *inode, struct file *file)
{
	struct pev_cdev *cdev = container_of(file->private_data, struct pev_cdev, misc);
	struct pev_client *client = kzalloc(sizeof(*client), GFP_KERNEL_ACCOUNT);
	int err;

	if (!client)
		return -ENOMEM;
	err = pev_reader_add(cdev->block, &client->reader);
	if (err) {
		kfree(client);
		return err;
	}
	client->block = cdev->block;
	pev_block_get(client->block);
	pev_stream_init(&client->stream, client->block, &client->reader);
	file->private_data = client;
	return stream_open(inode, file);
}

static int cdev_release(struct inode *inode, struct file *file)
{
	struct pev_client *client = file->private_data;

	pev_stream_destroy(&client->stream);
	pev_reader_remove(client->block, &client->reader);
	pev_block_put(client->block);
	kfree(client);
	return 0;
}

static bool cdev_knows(unsigned int cmd)
{
	return cmd == PERF_EVIDENCE_IOC_INFO || cmd == PERF_EVIDENCE_IOC_SNAPSHOT ||
	       cmd == PERF_EVIDENCE_IOC_SIZING || cmd == PERF_EVIDENCE_IOC_PATH ||
	       cmd == PERF_EVIDENCE_IOC_CLEAR || cmd == PERF_EVIDENCE_IOC_STREAM;
}

static int cdev_dispatch(struct file *file, unsigned int cmd, union pev_argument *argument)
{
	struct pev_client *client = file->private_data;
	struct pev_block *block = client->block;

	if (pev_block_is_gone(block))
		return -ENODEV;
	switch (cmd) {
	case PERF_EVIDENCE_IOC_INFO:
		argument->info = block->identity.info;
		argument->info.index = block->index;
		return 0;
	case PERF_EVIDENCE_IOC_SNAPSHOT:
		return pev_block_snapshot(block, &client->reader, &argument->snapshot);
	case PERF_EVIDENCE_IOC_SIZING:
		return pev_sizing_check(block, &argument->sizing);
	case PERF_EVIDENCE_IOC_PATH:
		return pev_config_path(block, &argument->path);
	case PERF_EVIDENCE_IOC_CLEAR:
		return file->f_mode & FMODE_WRITE ? pev_block_clear(block) : -EPERM;
	default:
		return pev_stream_set(&client->stream, &argument->stream);
	}
}

/* Sits out a reset, so that callers see a new epoch and not an error. */
static int cdev_dispatch_patiently(struct file *file, unsigned int cmd,
				   union pev_argument *argument)
{
	unsigned long since = jiffies;
	int err;

	do
		err = cdev_dispatch(file, cmd, argument);
	while (!(file->f_flags & O_NONBLOCK) && pev_should_retry(&err, since));
	return err;
}

static int cdev_call(struct file *file, unsigned int cmd, void __user *user,
		     union pev_argument *argument)
{
	size_t size = _IOC_SIZE(cmd);
	int err;

	if (size > sizeof(*argument))
		return -ENOTTY;
	if (_IOC_DIR(cmd) & _IOC_WRITE) {
		if (copy_from_user(argument, user, size))
			return -EFAULT;
	} else if (size && clear_user(user, size)) {
		/* Found now, a bad pointer does not cost the caller its peaks. */
		return -EFAULT;
	}
	err = cdev_dispatch_patiently(file, cmd, argument);
	if (err)
		return err;
	return (_IOC_DIR(cmd) & _IOC_READ) && copy_to_user(user, argument, size) ? -EFAULT : 0;
}

static long cdev_ioctl(struct file *file, unsigned int cmd, unsigned long arg)
{
	union pev_argument *argument;
	int err;

	if (!cdev_knows(cmd))
		return -ENOTTY;
	argument = kmalloc(sizeof(*argument), GFP_KERNEL);
	if (!argument)
		return -ENOMEM;
	err = cdev_call(file, cmd, (void __user *)arg, argument);
	kfree(argument);
	return err;
}

static ssize_t cdev_read(struct file *file, char __user *buf, size_t size, loff_t *position)
{
	struct pev_client *client = file->private_data;

	return pev_stream_read(&client->stream, buf, size, !(file->f_flags & O_NONBLOCK));
}

static __poll_t cdev_poll(struct file *file, poll_table *table)
{
	struct pev_client *client = file->private_data;

	poll_wait(file, &client->block->wait, table);
	return pev_stream_poll(&client->stream);
}

static const struct file_operations cdev_operations = {
	.owner = THIS_MODULE,
	.open = cdev_open,
	.release = cdev_release,
	.read = cdev_read,
	.poll = cdev_poll,
	.unlocked_ioctl = cdev_ioctl,
	.compat_ioctl = compat_ptr_ioctl,
};

struct pev_cdev *pev_cdev_add(struct pev_block *block)
{
	struct pev_cdev *cdev = kzalloc(sizeof(*cdev), GFP_KERNEL);
	int err;

	if (!cdev)
		return ERR_PTR(-ENOMEM);
	snprintf(cdev->name, sizeof(cdev->name), "perf_evidence%u", block->index);
	cdev->block = block;
	cdev->misc.minor = MISC_DYNAMIC_MINOR;
	cdev->misc.name = cdev->name;
	cdev->misc.fops = &cdev_operations;
	cdev->misc.parent = &block->pdev->dev;
	err = misc_register(&cdev->misc);
	if (!err)
		return cdev;
	kfree(cdev);
	return ERR_PTR(err);
}

void pev_cdev_remove(struct pev_cdev *cdev)
{
	misc_deregister(&cdev->misc);
	kfree(cdev);
}
