/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Memory. Every input is bounded and every record is saved as it is made, so there is nothing
 * to rescue when memory runs out: these say so, and exit with status 2.
 */
#ifndef BASE_ALLOC_H
#define BASE_ALLOC_H

#include <stdlib.h>

/* Returns @memory, which another allocator gave. */
void *must_have(void *memory) __attribute__((returns_nonnull));

#define xcalloc(count, size) must_have(calloc(count, size))

#endif /* BASE_ALLOC_H */
