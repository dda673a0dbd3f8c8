/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Reads evidence as a stream, in bounded memory.
 *
 * A file that does not start as evidence of a known version is an error. Damage
 * after that is not: it becomes a problem of the recording, which keeps what
 * came before it and can never pass.
 */
#ifndef EVIDENCE_READER_H
#define EVIDENCE_READER_H

#include "measure/recording.h"
#include "os/lines.h"

#define EVIDENCE_MAX_LINE 262144
#define EVIDENCE_MAX_DEPTH 16

/* Called now and then with the share read, which is NAN for a pipe. */
typedef void evidence_progress_fn(double share, uint64_t records);
/* Returns whether to read on. */
typedef bool evidence_each_fn(const struct recording *recording, void *context);

struct evidence_source {
	struct lines *lines; /* opened with EVIDENCE_MAX_LINE */
	const struct time_range *range; /* or NULL */
	evidence_progress_fn *progress; /* or NULL */
};

/* The one recording that @source holds, or NULL with an error. Release it with free(). */
struct recording *evidence_read(const struct evidence_source *source, struct error *error);
/* Likewise for the whole of @file, which may be "-". */
struct recording *evidence_read_file(const char *file, struct error *error);
/* Hands each recording of @source to @each, and returns the last. */
struct recording *evidence_read_each(const struct evidence_source *source, evidence_each_fn *each,
				     void *context, struct error *error);

#endif /* EVIDENCE_READER_H */
