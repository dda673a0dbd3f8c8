/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A whole number on a command line. */
#ifndef REFDEV_COUNT_H
#define REFDEV_COUNT_H

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#include "base/error.h"

static inline int count_parse(const char *option, const char *text, uint64_t least, uint64_t most,
			      uint64_t *count, struct error *error)
{
	char *end;

	errno = 0;
	*count = strtoull(text, &end, 10);
	if (isdigit((unsigned char)*text) && !*end && !errno && *count >= least && *count <= most)
		return 0;
	return error_set(error, "bad %s \"%s\"; use a whole number from %" PRIu64 " to %" PRIu64,
			 option, text, least, most);
}

#endif /* REFDEV_COUNT_H */
