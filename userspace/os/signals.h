/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Signals as something to poll, so that a recording is never cut in mid-record.
 * A closed pipe or a file size limit becomes a failed write.
 */
#ifndef OS_SIGNALS_H
#define OS_SIGNALS_H

#include "base/error.h"

/* A descriptor that is readable when a child ends or the user asks us to stop, or -1. */
int signals_open(struct error *error);
/* Takes every signal that waits. Returns the number of one that asks us to stop, or 0. */
int signals_take(int fd);
/* The name of one that signals_take() returned, such as "SIGINT". */
const char *signals_name(int number);
/* Signals act as usual again. */
void signals_close(int fd);

#endif /* OS_SIGNALS_H */
