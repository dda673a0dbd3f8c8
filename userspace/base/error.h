/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Why a call failed, in words for the user: the cause, and the fix where there
 * is one. Functions that take a struct error return 0, or -1 having set it.
 */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include "base/util.h"

struct error {
	char text[768];
};

/* Both return -1, so that a caller can return their result. */
int error_set(struct error *error, const char *format, ...) __printf(2, 3);
/* Puts context, such as "file:line: ", before the message. */
int error_prefix(struct error *error, const char *format, ...) __printf(2, 3);

#endif /* BASE_ERROR_H */
