/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A commented contract to start from. */
#ifndef INSPECT_CONTRACT_TEMPLATE_H
#define INSPECT_CONTRACT_TEMPLATE_H

#include "inspect/inspection.h"

#define CONTRACT_TEMPLATE_BYTES 4096

/* With an @inspection, what that device negotiated goes in, and what is unknown is left open. */
void contract_template(const struct inspection *inspection, char text[CONTRACT_TEMPLATE_BYTES]);
/* Likewise for a device with no counter block: a rate and a link. */
void contract_template_no_block(const struct inspection *inspection,
				char text[CONTRACT_TEMPLATE_BYTES]);

#endif /* INSPECT_CONTRACT_TEMPLATE_H */
