/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Other programs of the guest. */
#ifndef GUEST_COMMAND_H
#define GUEST_COMMAND_H

#include "kselftest/device.h"

/* Runs a shell command and keeps its output, if @size allows any. Ends the program if it fails. */
__attribute__((format(printf, 3, 4))) void command_run(char *output, size_t size,
						       const char *format, ...);

void refload(const struct device *device, const char *arguments);

/* A line of "refload --counts". */
__u64 refload_count(const struct device *device, const char *key);
/* The reads and writes that the block's BAR has had. */
__u64 refload_accesses(const struct device *device);

#endif /* GUEST_COMMAND_H */
