/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What a waveform does not show: the monitor's parameters, the pool, and config space. */
#ifndef REPLAY_SETTINGS_H
#define REPLAY_SETTINGS_H

#include <stdio.h>

#include "pcie/link.h"
#include "perf_evidence.h"

#define UNSET UINT32_MAX

enum bus_id {
	BUS_AXI4 = 1,
	BUS_AMD = 2,
	BUS_TLP = 4,
	BUS_PCIE = 6,
	BUS_ANY = 7
};

/* X(key, buses, default, least, most, meaning) */
/* clang-format off */
#define SETTINGS(X) \
	X(max_outstanding, BUS_AXI4, UNSET, 1, 256, "the most reads in flight; needed") \
	X(tags, BUS_PCIE, UNSET, 1, 768, "the size of the tag pool; needed") \
	X(data_bits, BUS_AXI4 | BUS_AMD, UNSET, 8, 1024, "checked against the waveform") \
	X(id_bits, BUS_AXI4, UNSET, 1, 32, "checked against the waveform") \
	X(straddle, BUS_AMD, 0, 0, 1, "on RC from 256 bits, and on RQ at 512") \
	X(rq_straddle, BUS_AMD, UNSET, 0, 1, "where RQ differs from that") \
	X(core_tags, BUS_AMD, 0, 0, 1, "the core gives the tags") \
	X(tx_ready_latency, BUS_TLP, 0, 0, 64, "in cycles") \
	X(rx_ready_latency, BUS_TLP, 0, 0, 64, "in cycles") \
	X(tag_hold_cycles, BUS_ANY, UNSET, 0, 256, "until a retired tag is used again") \
	X(credit_reserve, BUS_PCIE, 0, 0, 255, "header credits that the engine leaves unused") \
	X(mps, BUS_ANY, 256, 128, 4096, "the Max Payload Size, in bytes") \
	X(mrrs, BUS_ANY, 512, 128, 4096, "the Max Read Request Size, in bytes") \
	X(address_bits, BUS_ANY, 64, 32, 64, "of addresses on the link") \
	X(snapshot_cycles, BUS_ANY, 1024, 1024, 100000000, "between two snapshots") \
	X(drained, BUS_ANY, 1, 0, 1, "0 if the simulation stopped under load")
/* clang-format on */

#define SETTING_FIELD(key, ...) uint32_t key;

struct settings {
	SETTINGS(SETTING_FIELD)
	struct link link;
	const char *name;
};

void settings_init(struct settings *settings);
/* Takes "KEY=VALUE", which must outlive @settings. */
int settings_take(struct settings *settings, enum bus_id bus, const char *word,
		  struct error *error);
int settings_check(const struct settings *settings, enum bus_id bus, struct error *error);
void settings_print_help(FILE *out);

uint32_t settings_pool(const struct settings *settings);
/* An endpoint with that link and those sizes, whose tag space holds the pool. */
void settings_path(const struct settings *settings, struct perf_evidence_path *path);

#endif /* REPLAY_SETTINGS_H */
