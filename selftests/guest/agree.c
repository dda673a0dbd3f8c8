// SPDX-License-Identifier: GPL-2.0-or-later
/* The driver and "pcie-gate size" share no arithmetic, and must require the same tags. */
#include <err.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"

#define RANDOM_CASES 60
#define KEY "\"required_tags\":"

static __u64 tags_agreed(int fd, __u64 rate, __u64 round_trip_ps, __u32 bytes)
{
	struct perf_evidence_sizing sizing = { rate, round_trip_ps, .request_bytes = bytes };
	char json[8192];
	const char *found;

	if (call(fd, PERF_EVIDENCE_IOC_SIZING, &sizing))
		err(1, "sizing %llu B/s, %llu ps, %u B", rate, round_trip_ps, bytes);
	command_run(json, sizeof(json),
		    "pcie-gate size --rate %lluB/s --rtt %llups --payload %uB --json", rate,
		    round_trip_ps, bytes);
	/* The first is the answer; those of the sensitivity table follow. */
	found = strstr(json, KEY);
	if (!found || strtoull(found + strlen(KEY), NULL, 10) != sizing.required_tags)
		errx(1, "the driver requires %llu tags, unlike %s", sizing.required_tags, json);
	return sizing.required_tags;
}

int main(void)
{
	const __u64 rate = 16000000000, us = 1000000;
	struct device device;
	__u64 seed = 2;
	int fd;

	if (!device_find(&device))
		errx(2, "no device");
	fd = device_open(&device, O_RDONLY);
	if (tags_agreed(fd, rate, us, 256) != 63 || tags_agreed(fd, rate, us, 128) != 125 ||
	    tags_agreed(fd, rate, us * 3 / 2, 256) != 94 ||
	    tags_agreed(fd, rate, 2 * us, 256) != 125 ||
	    tags_agreed(fd, 2 * rate, us, 256) != 125 || tags_agreed(fd, rate, us, 512) != 32)
		errx(1, "they agree on a wrong answer");

	for (int i = 0; i < RANDOM_CASES; i++) {
		__u32 bytes = random_width(&seed, 12);
		__u64 round_trip_ps = 1 + random_next(&seed) % (100 * us);
		__u64 bytes_per_s = 1 + random_next(&seed) % (32 * rate);

		/* Half of them sit on a whole number of tags, or 1 B/s beside it. */
		if (i % 2) {
			round_trip_ps = us;
			bytes_per_s = random_width(&seed, 12) * bytes * us + i % 3 - 1;
		}
		tags_agreed(fd, bytes_per_s, round_trip_ps, bytes);
	}
	return 0;
}
