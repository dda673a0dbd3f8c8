/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Host facts as JSON, in recordings and reports. The keys are in the manual, under evidence. */
#ifndef PCIE_HOST_FACTS_JSON_H
#define PCIE_HOST_FACTS_JSON_H

#include "pcie/host_facts.h"
#include "print/json.h"

void host_facts_add_json(struct json_object *object, const struct host_facts *facts);
/* A value that is not understood, as from a later release, is unknown. */
void host_facts_from_json(struct json_object *object, struct host_facts *facts);
void suspect_add_json(struct json_object *array, const struct suspect *suspect);

#endif /* PCIE_HOST_FACTS_JSON_H */
