/* SPDX-License-Identifier: GPL-2.0-only */
/* What config space says now. Nothing is cached: setpci and resets change it unannounced. */
#ifndef PEV_CONFIG_H
#define PEV_CONFIG_H

#include "core.h"

/* Each is 0 if it is unknown. */
struct pev_limits {
	u32 mps_bytes;
	u32 mrrs_bytes;
	u32 usable_tags;
};

/* Both fail as pev_block_enter() does, or with -ENODEV if config space reads all ones. */
int pev_config_limits(struct pev_block *block, struct pev_limits *limits);
int pev_config_path(struct pev_block *block, struct perf_evidence_path *path);

#endif /* PEV_CONFIG_H */
