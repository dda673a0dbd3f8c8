/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Follows devices as they come and go. One that was seen once is remembered, as down. */
#ifndef WATCH_MONITOR_H
#define WATCH_MONITOR_H

#include "capture/device.h"
#include "watch/device_status.h"

/* Told when a device goes down, with the reason, and when it is back. */
typedef void monitor_note_fn(const char *text);

/* Starts as all zeros but for the first two members. */
struct monitor {
	const struct address *only; /* or NULL for every device */
	monitor_note_fn *note;
	unsigned int count;
	struct device_status status[DISCOVERY_MAX_DEVICES];
	struct device device[DISCOVERY_MAX_DEVICES]; /* open while it is up */
	bool noted_down[DISCOVERY_MAX_DEVICES];
};

/* Looks for devices and takes a snapshot of each. No fault of a device is an error. */
int monitor_sample(struct monitor *monitor, struct error *error);

#endif /* WATCH_MONITOR_H */
