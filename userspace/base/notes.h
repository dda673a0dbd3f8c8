/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A short list of sentences for the user. */
#ifndef BASE_NOTES_H
#define BASE_NOTES_H

#include "base/util.h"

#define NOTES_MAX 16
#define NOTE_BYTES 512

struct notes {
	unsigned int count;
	char text[NOTES_MAX][NOTE_BYTES];
};

/* Adds a note, unless the list holds it already or is full. */
void notes_add(struct notes *notes, const char *format, ...) __printf(2, 3);
/* Joins the notes with "; ", and returns @buffer. */
char *notes_join(const struct notes *notes, char *buffer, size_t size);

#endif /* BASE_NOTES_H */
