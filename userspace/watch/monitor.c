// SPDX-License-Identifier: GPL-2.0-or-later
#include "watch/monitor.h"

static const struct instrument *find(const struct instruments *found, struct address address)
{
	for (unsigned int i = 0; i < found->count; i++)
		if (address_equal(found->item[i].address, address))
			return &found->item[i];
	return NULL;
}

static void remember(struct monitor *monitor, struct address address)
{
	if (monitor->count == DISCOVERY_MAX_DEVICES ||
	    (monitor->only && !address_equal(*monitor->only, address)))
		return;
	for (unsigned int i = 0; i < monitor->count; i++)
		if (address_equal(monitor->status[i].address, address))
			return;
	monitor->device[monitor->count].fd = -1;
	monitor->status[monitor->count++].address = address;
}

static void read_sizing(const struct instrument *instrument, struct device_status *status)
{
	status->target_rate = discovery_read_number(instrument, "target_rate_mb_s") * 1e6;
	status->unloaded_s = discovery_read_number(instrument, "observed_rtt_ns") / 1e9;
	status->usable_tags = discovery_read_number(instrument, "usable_tags");
	status->required_tags = discovery_read_number(instrument, "required_tags");
}

/* @instrument is NULL if the device was not found. */
static int sample(const struct instrument *instrument, struct device *device,
		  struct device_status *status, struct error *error)
{
	struct perf_evidence_snapshot snapshot;

	if (!instrument)
		return error_set(error, "%s is gone: it was unbound or removed",
				 address_format(status->address).text);
	if ((!status->up && device_open(instrument, device, error)) ||
	    device_snapshot(device, &snapshot, error) ||
	    device_decoded_path(device, &status->path, error))
		return -1;
	status->info = device->info;
	read_sizing(instrument, status);
	device_status_add(status, &snapshot);
	return 0;
}

static void update(struct monitor *monitor, unsigned int i, const struct instruments *found)
{
	struct device_status *status = &monitor->status[i];
	struct error news;

	if (sample(find(found, status->address), &monitor->device[i], status, &news)) {
		device_close(&monitor->device[i]);
		status->up = false;
	} else {
		TEXT_SET(news.text, "%s is back", address_format(status->address).text);
	}
	if (monitor->noted_down[i] == status->up)
		monitor->note(news.text);
	monitor->noted_down[i] = !status->up;
}

int monitor_sample(struct monitor *monitor, struct error *error)
{
	struct instruments found;

	if (discovery_list(&found, error))
		return -1;
	for (unsigned int i = 0; i < found.count; i++)
		remember(monitor, found.item[i].address);
	for (unsigned int i = 0; i < monitor->count; i++)
		update(monitor, i, &found);
	return 0;
}
