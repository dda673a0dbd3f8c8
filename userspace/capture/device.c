// SPDX-License-Identifier: GPL-2.0-or-later
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/quantity.h"
#include "capture/device.h"
#include "os/clock.h"

static int explain(const struct device *device, struct error *error)
{
	struct address_text address = address_format(device->address);

	switch (errno) {
	case ENODEV:
		return error_set(
			error,
			"%s is gone: it was unbound, detached or removed, or reads all ones; see dmesg",
			address.text);
	case ETIMEDOUT:
		return error_set(error, "%s does not latch its counters; check the block's clock",
				 address.text);
	case EBUSY:
		return error_set(
			error,
			"%s is being reset or is suspended, or its driver has left; try again",
			address.text);
	case EHOSTDOWN:
		return error_set(
			error,
			"%s is asleep, and is left so; read it while it is in use, or load vfio-pci with disable_idle_d3=1",
			address.text);
	case ENXIO:
		return error_set(
			error, "%s has memory decoding off; read it once its driver has enabled it",
			address.text);
	case ENOTTY:
		return error_set(
			error,
			"the driver of %s lacks a call that this tool needs; upgrade the perf_evidence module",
			address.text);
	default:
		return error_set(error, "cannot read %s: %s", address.text, strerror(errno));
	}
}

static int call(const struct device *device, unsigned long request, void *argument,
		struct error *error)
{
	return TEMP_FAILURE_RETRY(ioctl(device->fd, request, argument)) ? explain(device, error) :
									  0;
}

static int explain_open(const struct device *device, const char *node, struct error *error)
{
	if (errno == EACCES || errno == EPERM)
		return error_set(error,
				 "no permission to read %s; run as root, or join its group with "
				 "`usermod -aG perf_evidence USER` and log in again",
				 node);
	if (errno == ENOENT)
		return error_set(error, "%s is missing; is /dev a devtmpfs?", node);
	return explain(device, error);
}

int device_open(const struct instrument *instrument, struct device *device, struct error *error)
{
	char node[40];

	device->address = instrument->address;
	device->fd = open(TEXT_SET(node, "/dev/perf_evidence%u", instrument->index),
			  O_RDONLY | O_CLOEXEC);
	if (device->fd < 0)
		return explain_open(device, node, error);
	if (!call(device, PERF_EVIDENCE_IOC_INFO, &device->info, error))
		return 0;
	device_close(device);
	return -1;
}

int device_open_named(const char *name, struct device *device, struct error *error)
{
	struct instruments found;

	if (discovery_select(name, &found, error))
		return -1;
	if (found.count == 1)
		return device_open(&found.item[0], device, error);
	error_set(error,
		  "there are %u instrumented devices; choose one with --device:", found.count);
	for (unsigned int i = 0; i < found.count; i++)
		TEXT_ADD(error->text, " %s", address_format(found.item[i].address).text);
	return -1;
}

void device_close(struct device *device)
{
	if (device->fd >= 0)
		close(device->fd);
	device->fd = -1;
}

int device_snapshot(const struct device *device, struct perf_evidence_snapshot *snapshot,
		    struct error *error)
{
	return call(device, PERF_EVIDENCE_IOC_SNAPSHOT, snapshot, error);
}

int device_path(const struct device *device, struct perf_evidence_path *path, struct error *error)
{
	return call(device, PERF_EVIDENCE_IOC_PATH, path, error);
}

int device_decoded_path(const struct device *device, struct path *path, struct error *error)
{
	struct perf_evidence_path raw;

	if (device_path(device, &raw, error))
		return -1;
	path_decode(&raw, path);
	return 0;
}

int device_stream(const struct device *device, uint64_t period_ns, struct error *error)
{
	struct perf_evidence_stream stream = { .period_ns = period_ns };

	return call(device, PERF_EVIDENCE_IOC_STREAM, &stream, error);
}

int device_read(const struct device *device, struct perf_evidence_snapshot *snapshots,
		unsigned int count, struct error *error)
{
	struct pollfd stream = { device->fd, POLLIN, 0 };
	ssize_t bytes;

	/* Not O_NONBLOCK, which would also keep the other calls from waiting out a reset. */
	if (poll(&stream, 1, 0) <= 0)
		return 0;
	bytes = read(device->fd, snapshots, count * sizeof(*snapshots));
	if (bytes >= 0)
		return (int)(bytes / sizeof(*snapshots));
	return errno == EINTR || errno == ENODATA ? 0 : explain(device, error);
}

int device_parse_period(const char *text, uint64_t *period_ns, struct error *error)
{
	uint64_t ps;

	if (quantity_parse_time(text, &ps, error))
		return -1;
	*period_ns = ps / PS_PER_NS;
	if (*period_ns < PERF_EVIDENCE_MIN_PERIOD_NS || *period_ns > PERF_EVIDENCE_MAX_PERIOD_NS)
		return error_set(error, "%.60s is out of range; give from 1 ms to 3600 s", text);
	return 0;
}
