/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A bound device as its tests reach it. What can fail returns a negative errno. */
#ifndef SELFTEST_DEVICE_H
#define SELFTEST_DEVICE_H

#include <linux/perf_event.h>
#include <stdbool.h>
#include <stddef.h>

#include "perf_evidence.h"

#define COUNTERS PERF_EVIDENCE_NR_COUNTERS
#define DISCONTINUITIES 0xffff
#define MS 1000000ULL
#define PATIENCE_MS 60000
#define RECORD_BYTES ((long)sizeof(struct perf_evidence_snapshot))
#define TEXT_BYTES 64

struct counter {
	const char *name;
	unsigned int tap;
	enum perf_evidence_kind kind;
};

extern const struct counter counters[COUNTERS];

struct device {
	char address[32];
	unsigned int index;
	unsigned int pmu_type;
};

/* The device named by $PERF_EVIDENCE_DEVICE, or else the first. */
bool device_find(struct device *device);
int device_open(const struct device *device, int flags);

/* A file of its sysfs folder. Reading gives -ENODATA for "unknown", -EPROTO for nonsense. */
int device_read(const struct device *device, const char *name, __u64 *value);
int device_write(const struct device *device, const char *name, const char *text);
int device_write_bytes(const struct device *device, const char *name, const void *data,
		       size_t size);
/* Reads every file there, and returns how many there are. */
int device_read_all(const struct device *device);
/* Waits until sysfs no longer shares a snapshot from before the call. */
void device_await_sysfs(void);

/* A line of its statistics in debugfs. Ends the program if there is none. */
__u64 device_statistic(const struct device *device, const char *name);

/* A dword of its PCI Express capability, as the PCI core's own config file has it. */
int device_capability(const char *address, unsigned int offset, __u32 *value);

int call(int fd, unsigned long request, void *argument);
int snapshot_take(int fd, struct perf_evidence_snapshot *snapshot);
bool snapshot_has(const struct perf_evidence_snapshot *snapshot, unsigned int id);
/* @later is of a later epoch, or of the same one with no sum lower. */
bool snapshot_follows(const struct perf_evidence_snapshot *later,
		      const struct perf_evidence_snapshot *earlier);

int stream_start(int fd, __u64 period_ns);
/* Returns the bytes read. */
long stream_read(int fd, void *records, size_t size);
/* Returns the events that poll() reports within @ms. */
int stream_poll(int fd, int ms);

/* Events are read as groups, and a leader starts disabled. */
struct perf_event_attr event_attr(const struct device *device, __u64 config, int leader);
int event_open_attr(struct perf_event_attr *attr, int pid, int cpu, int leader);
/* Opens and enables @count events as one group, and returns the leader. */
int group_open(const struct device *device, const __u64 *configs, unsigned int count, int *fds);
int group_read(int leader, __u64 *values, unsigned int count);

/* Returns the length of the text, which ends in a NUL. */
__attribute__((format(printf, 3, 4))) int file_read(char *text, size_t size, const char *path, ...);
__attribute__((format(printf, 2, 3))) int file_write(const char *text, const char *path, ...);

__u64 now_ns(void);
__u64 random_next(__u64 *state);
/* A number of 1 to @bits bits, each width as likely as the next. */
__u64 random_width(__u64 *state, unsigned int bits);

#endif /* SELFTEST_DEVICE_H */
