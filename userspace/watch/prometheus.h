/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Devices in Prometheus's text format. What is unknown has no sample. */
#ifndef WATCH_PROMETHEUS_H
#define WATCH_PROMETHEUS_H

#include <stdio.h>
#include <time.h>

#include "watch/device_status.h"

void prometheus_print(FILE *out, const struct device_status *devices, unsigned int count,
		      time_t now);

#endif /* WATCH_PROMETHEUS_H */
