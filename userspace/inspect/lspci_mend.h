/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Undoes, a line at a time, what mail, web pages and terminals do to pasted text:
 * quoted-printable, HTML, backslash escapes, colours, line numbers, and breaks inside words.
 */
#ifndef INSPECT_LSPCI_MEND_H
#define INSPECT_LSPCI_MEND_H

#include "os/lines.h"

struct mender;

/* @lines must refuse lines over @max_length. Returns NULL if memory runs out. */
struct mender *mender_new(struct lines *lines, size_t max_length);
void mender_free(struct mender *mender);
/* As lines_next(). The length is that before mending. */
int mender_next(struct mender *mender, struct line *line, struct error *error);

#endif /* INSPECT_LSPCI_MEND_H */
