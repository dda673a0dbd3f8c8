/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One counter block, through /dev/perf_evidenceN. It is only ever opened for reading. */
#ifndef CAPTURE_DEVICE_H
#define CAPTURE_DEVICE_H

#include "capture/discovery.h"
#include "pcie/path.h"

struct device {
	int fd; /* poll it for the stream */
	struct address address;
	struct perf_evidence_info info;
};

int device_open(const struct instrument *instrument, struct device *device, struct error *error);
/* The device called @name, as for discovery_select(); with no @name, the only one. */
int device_open_named(const char *name, struct device *device, struct error *error);
void device_close(struct device *device);

int device_snapshot(const struct device *device, struct perf_evidence_snapshot *snapshot,
		    struct error *error);
int device_path(const struct device *device, struct perf_evidence_path *path, struct error *error);
int device_decoded_path(const struct device *device, struct path *path, struct error *error);

/* Starts the stream, whose first snapshot is taken at once. A period of 0 stops it. */
int device_stream(const struct device *device, uint64_t period_ns, struct error *error);
/* Takes up to @count snapshots that wait in the stream. Returns how many, or -1. */
int device_read(const struct device *device, struct perf_evidence_snapshot *snapshots,
		unsigned int count, struct error *error);
/* Reads a time such as "10ms" as a period that the stream supports. */
int device_parse_period(const char *text, uint64_t *period_ns, struct error *error);

#endif /* CAPTURE_DEVICE_H */
