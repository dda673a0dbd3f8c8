/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The reference device's KEY=VALUE settings. A limit of 0 stands for "unlimited". */
#ifndef REFDEV_SETTINGS_H
#define REFDEV_SETTINGS_H

#include <stdio.h>

#include "base/error.h"

#define SETTINGS_MAX_TAGS 1024
#define SETTINGS_MAX_DEPTH 16384
#define SETTINGS_MAX_SIZES 8
#define SETTINGS_MAX_CREDIT_RETURN_NS 16000
#define SETTINGS_PAGE_BYTES 4096

enum fault {
	FAULT_NONE,
	FAULT_OVERLAP,
	FAULT_STALL_ISSUING,
	FAULT_OVER_POOL,
	FAULT_FAILED_COMPLETIONS,
	FAULT_RAMP,
	FAULT_IDLE,
	FAULT_RESET,
	FAULT_RETRAIN,
	FAULT_DEAD,
	FAULT_STUCK,
	FAULT_BAD_MAGIC,
	FAULT_BAD_VERSION,
	FAULT_UNLATCHED,
};

enum request_limit {
	REQUEST_LIMIT_MRRS,
	REQUEST_LIMIT_MPS
};

enum tap_set {
	TAPS_ALL,
	TAPS_TAG_IDS, /* the basic taps, and tag ids */
	TAPS_BASIC_ONLY,
	TAPS_BASIC, /* the released name of TAPS_TAG_IDS */
};

/* As in Link Control. */
enum aspm {
	ASPM_OFF,
	ASPM_L0S,
	ASPM_L1
};

/* What can be slow for a stretch. */
enum part {
	PART_NONE,
	PART_SUPPLY,
	PART_ENGINE,
	PART_CORE,
	PART_COMPLETER,
	PART_SINK,
	PART_COUNT
};

struct link_setting {
	unsigned int generation;
	unsigned int width;
};

struct size_mix {
	unsigned int count;
	unsigned int bytes[SETTINGS_MAX_SIZES];
	double percent[SETTINGS_MAX_SIZES]; /* of transfers */
};

struct settings {
	struct link_setting link;
	double link_overhead, replay;
	unsigned int mps, mrrs, ext_tags, ten_bit_tags;
	unsigned int request_limit; /* enum request_limit */
	unsigned int completion_bytes; /* 0 is MPS */
	unsigned int tags, completion_buffer;
	double rtt_ns, jitter;
	double completer_gb_s, sink_gb_s, host_accept;
	unsigned int nph, ph, pd;
	double credit_return_ns;
	struct size_mix transfer;
	double read_share, offered_gb_s;
	unsigned int depth, overhead_bytes;
	unsigned int overhead_every;
	unsigned int alignment, cut_bytes;
	unsigned int batch;
	double think_ns, exit_at_ns;
	double hidden_gb_s;
	unsigned int engine_queue, issue_cycles, port_bytes;
	double sink_pause_ns, sink_period_ns, core_pause_ns, core_period_ns;
	unsigned int slow; /* enum part */
	double slow_at_ns, slow_for_ns, slow_period_ns;
	double slow_gb_s; /* 0 is stopped */
	unsigned int aspm; /* enum aspm */
	double sleep_ns, wake_ns;
	unsigned int fault; /* enum fault */
	unsigned int seed;
	unsigned int taps; /* enum tap_set */
	unsigned int bar, bar_offset, device_id;
};

static inline double size_mix_mean(const struct size_mix *mix)
{
	double bytes = 0;

	for (unsigned int i = 0; i < mix->count; i++)
		bytes += mix->bytes[i] * mix->percent[i] / 100;
	return bytes;
}

void settings_init(struct settings *settings);
/* Applies "KEY=VALUE". */
int settings_set(struct settings *settings, const char *assignment, struct error *error);
/* Applies a list of them, set apart by white space. */
int settings_set_list(struct settings *settings, const char *list, struct error *error);
/* Refuses values that are each allowed, but not together. */
int settings_check(const struct settings *settings, struct error *error);
/* Refuses a @load that differs from @device in what is fixed when a device is made. */
int settings_check_load(const struct settings *device, const struct settings *load,
			struct error *error);

/* Prints " --set KEY=VALUE" for each key that is not at its default. */
void settings_print_changes(const struct settings *settings, FILE *out);
void settings_print_keys(FILE *out);

#endif /* REFDEV_SETTINGS_H */
