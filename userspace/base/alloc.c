// SPDX-License-Identifier: GPL-2.0-or-later
#include <err.h>

#include "base/alloc.h"

void *must_have(void *memory)
{
	if (!memory)
		errx(2, "out of memory");
	return memory;
}
