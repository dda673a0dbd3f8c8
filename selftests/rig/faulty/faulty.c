// SPDX-License-Identifier: GPL-2.0-only
/* Commits one fault for each of the debug kernel's checkers: see tests/debug-kernel.sh. */

#include <linux/module.h>
#include <linux/mutex.h>
#include <linux/slab.h>

static DEFINE_MUTEX(first);
static DEFINE_MUTEX(second);

/* Through READ_ONCE and WRITE_ONCE on these, the compiler can neither see nor drop a fault. */
static unsigned int width = 32;
static char *memory;

static void lock_in_order(struct mutex *outer, struct mutex *inner)
{
	mutex_lock(outer);
	mutex_lock(inner);
	mutex_unlock(inner);
	mutex_unlock(outer);
}

/* Several, since a stale pointer on some stack may hide one. */
static void leak(void)
{
	for (int i = 0; i < 8; i++)
		WRITE_ONCE(memory, kzalloc(64, GFP_KERNEL));
}

static int __init faulty_init(void)
{
	/* First, because a report by KASAN turns lockdep off. */
	lock_in_order(&first, &second);
	lock_in_order(&second, &first);

	WRITE_ONCE(width, 1U << READ_ONCE(width));

	leak();
	kfree(memory);
	WRITE_ONCE(width, READ_ONCE(*READ_ONCE(memory)));
	return 0;
}
module_init(faulty_init);

static void __exit faulty_exit(void)
{
}
module_exit(faulty_exit);

MODULE_DESCRIPTION("Faults for the debug kernel to find");
MODULE_LICENSE("GPL");
