/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Undoes, a line at a time, what mail, web pages and terminals do to pasted text:
 * quoted-printable, HTML, backslash escapes, colours, line numbers, and breaks inside words.
 */
#ifndef INSPECT_PASTE_CLEANER_H
#define INSPECT_PASTE_CLEANER_H

#include "os/lines.h"

struct paste_cleaner;

/* @lines must refuse lines over @max_length. Returns NULL if memory runs out. */
struct paste_cleaner *paste_cleaner_new(struct lines *lines, size_t max_length);
void paste_cleaner_free(struct paste_cleaner *cleaner);
/* As lines_next(). The length is that before cleaning. */
int paste_cleaner_next(struct paste_cleaner *cleaner, struct line *line, struct error *error);

/* The part of that which needs no other line. In place; text with no escapes keeps its meaning. */
void paste_decode_escapes(char *text);

#endif /* INSPECT_PASTE_CLEANER_H */
