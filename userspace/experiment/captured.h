/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A file that takes what a command prints, and a quotation from it for a message. */
#ifndef EXPERIMENT_CAPTURED_H
#define EXPERIMENT_CAPTURED_H

#include "base/error.h"

#define CAPTURED_QUOTE_BYTES 240

/* Creates @file. Returns its descriptor, or -1 with an error. */
int captured_open(const char *file, struct error *error);
/* @fd may be -1. */
void captured_close(int fd);
/* Each writes that part of @file to @quote on one line; nothing, if there is no such file. */
void captured_quote_start(const char *file, char *quote);
void captured_quote_end(const char *file, char *quote);

#endif /* EXPERIMENT_CAPTURED_H */
