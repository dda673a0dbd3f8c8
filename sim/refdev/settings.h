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
	TAPS_BASIC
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
	double hidden_gb_s;
	unsigned int fault; /* enum fault */
	unsigned int seed;
	unsigned int taps; /* enum tap_set */
	unsigned int bar, bar_offset, device_id;
};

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
