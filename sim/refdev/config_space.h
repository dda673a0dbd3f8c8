/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The first 256 bytes of the device's config space: a header, PCI Express and power states. */
#ifndef REFDEV_CONFIG_SPACE_H
#define REFDEV_CONFIG_SPACE_H

#include "perf_evidence.h"
#include "settings.h"

#define CONFIG_SPACE_BYTES 256

struct config_space {
	uint8_t value[CONFIG_SPACE_BYTES];
	uint8_t writable[CONFIG_SPACE_BYTES];
};

/* What the engine must obey. */
struct negotiated {
	unsigned int mps, mrrs, tag_space;
	struct link_setting link;
	bool flit_mode;
	bool l0s, l1; /* enabled */
};

/* The state after a conventional reset. */
void config_space_init(struct config_space *config, const struct settings *settings);
/* A Function Level Reset, which spares Max Payload Size and the link. */
void config_space_reset_function(struct config_space *config, const struct settings *settings);
void config_space_set_link(struct config_space *config, struct link_setting link);
void config_space_set_aspm(struct config_space *config, enum aspm aspm);

uint32_t config_space_read(const struct config_space *config, uint32_t offset, unsigned int bytes);
/* Returns true if the write asks for a Function Level Reset. */
bool config_space_write(struct config_space *config, uint32_t offset, unsigned int bytes,
			uint32_t value);

/* The BAR that answers to a bus address, with the @offset into it, or -1. */
int config_space_decode(const struct config_space *config, uint64_t address, uint32_t *offset);
struct negotiated config_space_negotiated(const struct config_space *config);
struct negotiated config_space_at_reset(const struct settings *settings);
/* The device as the only hop of a path. */
void config_space_path(const struct config_space *config, struct perf_evidence_path *path);

#endif /* REFDEV_CONFIG_SPACE_H */
