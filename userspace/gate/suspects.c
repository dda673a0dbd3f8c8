// SPDX-License-Identifier: GPL-2.0-or-later
#include "gate/suspects.h"

_Static_assert(SUSPECT_COUNT <= SUSPECTS_MAX, "raise SUSPECTS_MAX");

static void remark_on_unknown(const struct host_facts *host, bool found, struct notes *remarks)
{
	const struct {
		const char *name;
		bool is_known;
	} facts[] = {
		{ "link errors", host->counts_errors },
		{ "NUMA placement", __builtin_popcountll(host->nodes) == 1 ||
					    (host->device_nodes && host->cpu_nodes) },
		{ "the IOMMU", host->iommu },
		{ "ASPM", host->aspm },
		{ "relaxed ordering", host->relaxed_ordering },
	};
	char unknown[NOTE_BYTES] = "";

	for (size_t i = 0; i < ARRAY_SIZE(facts); i++)
		if (!facts[i].is_known)
			TEXT_JOIN(unknown, ", ", "%s", facts[i].name);
	if (*unknown)
		notes_add(remarks, "of the host, the recording does not show: %s", unknown);
	else if (!found)
		notes_add(remarks, "no recorded setting of the host is a suspect");
}

void suspects_find(struct run *run, const struct attribution *attribution,
		   struct suspects *suspects)
{
	const struct recording *recording = run->seen.recording;
	struct host_facts host = recording->facts.host;

	if (!attribution_names(attribution, LIMIT_COMPLETER) &&
	    !attribution_names(attribution, LIMIT_ROUND_TRIP))
		return;
	/* The driver reads these registers for users who may not. */
	if (path_may_sleep(&recording->path))
		host.aspm = STATE_ON;
	else if (!host.aspm)
		host.aspm = run_device(run)->aspm;
	for (enum suspect_kind kind = 0; kind < SUSPECT_COUNT; kind++)
		suspects->count += host_facts_suspect(&host, run_device(run)->address, kind,
						      &suspects->item[suspects->count]);
	if (!recording->facts.simulated)
		remark_on_unknown(&host, suspects->count, &run->seen.remarks);
}
