/* SPDX-License-Identifier: GPL-2.0-or-later */
/* watch --prometheus. */
#ifndef CLI_WATCH_METRICS_H
#define CLI_WATCH_METRICS_H

#include "base/error.h"

/*
 * Replaces @file once a period, @count times or until a signal asks us to stop.
 * @device is a name as for discovery_select(), or NULL for all, present and future.
 */
int watch_metrics(const char *device, const char *file, uint64_t period_ns, uint64_t count,
		  struct error *error);

#endif /* CLI_WATCH_METRICS_H */
