// SPDX-License-Identifier: GPL-2.0-or-later
#include <dirent.h>
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <linux/pci_regs.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "device.h"

#define FOLDER "/sys/bus/pci/devices/%s/perf_evidence/"

#define COUNTER(id, ID, name, tap, kind, unit, meaning) \
	[id] = { #name, PERF_EVIDENCE_TAP_##tap, PERF_EVIDENCE_KIND_##kind },

const struct counter counters[COUNTERS] = { PERF_EVIDENCE_COUNTER_TABLE(COUNTER) };

static long checked(long result)
{
	return result < 0 ? -errno : result;
}

__attribute__((format(printf, 2, 0))) static int file_open(int flags, const char *format,
							   va_list arguments)
{
	char path[PATH_MAX];

	vsnprintf(path, sizeof(path), format, arguments);
	return checked(open(path, flags | O_CLOEXEC));
}

int file_read(char *text, size_t size, const char *path, ...)
{
	int fd, length = 0, got;
	va_list arguments;

	va_start(arguments, path);
	fd = file_open(O_RDONLY, path, arguments);
	va_end(arguments);
	if (fd < 0)
		return fd;
	while ((got = checked(read(fd, text + length, size - 1 - length))) > 0)
		length += got;
	close(fd);
	text[length] = 0;
	return got ?: length;
}

static int write_and_close(int fd, const void *data, size_t size)
{
	long written;

	if (fd < 0)
		return fd;
	written = checked(write(fd, data, size));
	close(fd);
	if (written < 0)
		return written;
	return (size_t)written == size ? 0 : -EMSGSIZE;
}

int file_write(const char *text, const char *path, ...)
{
	va_list arguments;
	int fd;

	va_start(arguments, path);
	fd = file_open(O_WRONLY, path, arguments);
	va_end(arguments);
	return write_and_close(fd, text, strlen(text));
}

bool device_find(struct device *device)
{
	char pattern[PATH_MAX], text[TEXT_BYTES];
	glob_t found;
	__u64 index;
	int err;

	snprintf(pattern, sizeof(pattern), FOLDER "index", getenv("PERF_EVIDENCE_DEVICE") ?: "*");
	if (glob(pattern, 0, NULL, &found))
		return false;
	if (sscanf(found.gl_pathv[0], "/sys/bus/pci/devices/%31[^/]", device->address) != 1)
		errx(1, "no address in %s", found.gl_pathv[0]);
	globfree(&found);
	err = device_read(device, "index", &index);
	/* It may have been removed since the search. */
	if (err == -ENOENT || err == -ENODEV)
		return false;
	if (err)
		errx(1, "cannot read the index of %s", device->address);
	device->index = index;
	device->pmu_type = 0;
	if (file_read(text, sizeof(text), "/sys/bus/event_source/devices/perf_evidence%u/type",
		      device->index) > 0)
		device->pmu_type = atoi(text);
	return true;
}

int device_open(const struct device *device, int flags)
{
	char path[TEXT_BYTES];

	snprintf(path, sizeof(path), "/dev/perf_evidence%u", device->index);
	return checked(open(path, flags | O_CLOEXEC));
}

int device_read(const struct device *device, const char *name, __u64 *value)
{
	char text[TEXT_BYTES], *end;
	int length = file_read(text, sizeof(text), FOLDER "%s", device->address, name);

	if (length < 0)
		return length;
	if (!strcmp(text, "unknown\n"))
		return -ENODATA;
	*value = strtoull(text, &end, 0);
	return text[0] >= '0' && text[0] <= '9' && !strcmp(end, "\n") ? 0 : -EPROTO;
}

int device_write_bytes(const struct device *device, const char *name, const void *data, size_t size)
{
	char path[PATH_MAX];

	snprintf(path, sizeof(path), FOLDER "%s", device->address, name);
	return write_and_close(checked(open(path, O_WRONLY)), data, size);
}

int device_write(const struct device *device, const char *name, const char *text)
{
	return device_write_bytes(device, name, text, strlen(text));
}

int device_read_all(const struct device *device)
{
	int count = 0, result = 0;
	struct dirent *entry;
	char path[PATH_MAX];
	DIR *folder;

	snprintf(path, sizeof(path), FOLDER, device->address);
	folder = opendir(path);
	if (!folder)
		return -errno;
	/* cppcheck-suppress readdirCalled ; the stream is this thread's own */
	while (!result && (entry = readdir(folder))) {
		__u64 value = 0;

		if (entry->d_name[0] == '.')
			continue;
		count++;
		result = device_read(device, entry->d_name, &value);
		if (result == -ENODATA)
			result = 0;
		else if (value == ULLONG_MAX && strcmp(entry->d_name, "build_id"))
			result = -EPROTO;
	}
	closedir(folder);
	return result ?: count;
}

void device_await_sysfs(void)
{
	usleep(11000);
}

__u64 device_statistic(const struct device *device, const char *name)
{
	char text[1024] = "\n", key[TEXT_BYTES];
	const char *line;

	file_read(text + 1, sizeof(text) - 1, "/sys/kernel/debug/perf_evidence/%s/statistics",
		  device->address);
	snprintf(key, sizeof(key), "\n%s ", name);
	line = strstr(text, key);
	if (!line)
		errx(1, "no statistic %s: mount debugfs on /sys/kernel/debug", name);
	return strtoull(line + strlen(key), NULL, 10);
}

int device_capability(const char *address, unsigned int offset, __u32 *value)
{
	unsigned char config[PCI_CFG_SPACE_SIZE + 1];
	int length = file_read((char *)config, sizeof(config), "/sys/bus/pci/devices/%s/config",
			       address);

	if (length != PCI_CFG_SPACE_SIZE)
		return length < 0 ? length : -EACCES;
	for (unsigned int at = config[PCI_CAPABILITY_LIST]; at; at = config[at + 1]) {
		if (config[at] != PCI_CAP_ID_EXP)
			continue;
		if (at + offset + sizeof(*value) > PCI_CFG_SPACE_SIZE)
			return -ERANGE;
		memcpy(value, &config[at + offset], sizeof(*value));
		*value = le32toh(*value);
		return 0;
	}
	return -ENOENT;
}

int call(int fd, unsigned long request, void *argument)
{
	return checked(ioctl(fd, request, argument));
}

int snapshot_take(int fd, struct perf_evidence_snapshot *snapshot)
{
	return call(fd, PERF_EVIDENCE_IOC_SNAPSHOT, snapshot);
}

bool snapshot_has(const struct perf_evidence_snapshot *snapshot, unsigned int id)
{
	return snapshot->present[id / 64] >> (id % 64) & 1;
}

bool snapshot_follows(const struct perf_evidence_snapshot *later,
		      const struct perf_evidence_snapshot *earlier)
{
	if (later->epoch != earlier->epoch)
		return later->epoch > earlier->epoch;
	for (unsigned int id = 0; id < COUNTERS; id++)
		if (counters[id].kind == PERF_EVIDENCE_KIND_SUM &&
		    later->value[id] < earlier->value[id])
			return false;
	return later->time_ns > earlier->time_ns;
}

int stream_start(int fd, __u64 period_ns)
{
	struct perf_evidence_stream stream = { .period_ns = period_ns };

	return call(fd, PERF_EVIDENCE_IOC_STREAM, &stream);
}

long stream_read(int fd, void *records, size_t size)
{
	return checked(read(fd, records, size));
}

int stream_poll(int fd, int ms)
{
	struct pollfd file = { .fd = fd, .events = POLLIN };

	return poll(&file, 1, ms) < 0 ? -errno : file.revents;
}

struct perf_event_attr event_attr(const struct device *device, __u64 config, int leader)
{
	return (struct perf_event_attr){
		.type = device->pmu_type,
		.size = sizeof(struct perf_event_attr),
		.config = config,
		.read_format = PERF_FORMAT_GROUP,
		.disabled = leader < 0,
	};
}

int event_open_attr(struct perf_event_attr *attr, int pid, int cpu, int leader)
{
	return checked(syscall(SYS_perf_event_open, attr, pid, cpu, leader, PERF_FLAG_FD_CLOEXEC));
}

int group_open(const struct device *device, const __u64 *configs, unsigned int count, int *fds)
{
	for (unsigned int i = 0; i < count; i++) {
		int leader = i ? fds[0] : -1;
		struct perf_event_attr attr = event_attr(device, configs[i], leader);

		fds[i] = event_open_attr(&attr, -1, 0, leader);
		if (fds[i] < 0)
			return fds[i];
	}
	return call(fds[0], PERF_EVENT_IOC_ENABLE, NULL) ?: fds[0];
}

int group_read(int leader, __u64 *values, unsigned int count)
{
	__u64 reply[1 + PERF_EVIDENCE_MAX_COUNTERS] = {};
	long length = checked(read(leader, reply, sizeof(reply)));

	if (length < 0)
		return length;
	memcpy(values, reply + 1, count * sizeof(*values));
	return reply[0] == count ? 0 : -EPROTO;
}

__u64 now_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * 1000 * MS + now.tv_nsec;
}

/* The high halves of two steps of a linear congruential generator. */
__u64 random_next(__u64 *state)
{
	__u64 result = 0;

	for (int half = 0; half < 2; half++) {
		*state = *state * 6364136223846793005ULL + 1442695040888963407ULL;
		result = result << 32 | *state >> 32;
	}
	return result;
}

__u64 random_width(__u64 *state, unsigned int bits)
{
	unsigned int width = 1 + random_next(state) % bits;

	return (random_next(state) | 1ULL << 63) >> (64 - width);
}
