// SPDX-License-Identifier: GPL-2.0-or-later
/* Which settings of the device and its host can account for a link that is not full. */
#include <math.h>
#include <string.h>
#include <sys/param.h>

#include "inspect/diagnosis.h"

/* Fewer reports than this in a run are stray errors, each of which costs microseconds. */
#define MANY_ERRORS 10
/* Up to this size, IOTLB misses take a large part of the rate. */
#define SMALL_TRANSFER_BYTES 512
/* A link sleeps only when it is idle. A NIC's is between frames, which it must take at once. */
#define SLEEPY_USE 0.25
#define SLEEPY_NETWORK_USE 0.5
/* Hosts take writes in strict order at several GB/s. */
#define ORDERED_BYTES_PER_S 2e9

double diagnosis_round_trip(const struct diagnosis *diagnosis, unsigned int tags)
{
	double request =
		known(MIN(diagnosis->inspection->terms.mrrs_bytes, diagnosis->transfer_bytes));
	double reads =
		diagnosis->rate / (diagnosis->benchmark->direction == DIRECTION_BOTH ? 2 : 1);

	return known(tags) * request / reads;
}

static void add_remark(struct diagnosis *diagnosis, const struct remark *remark,
		       const char *summary, const char *experiment)
{
	struct explanation *cause =
		diagnosis_add(diagnosis, ODDS_LIKELY, remark->id, remark->at, summary);

	TEXT_SET(cause->evidence, "%s", remark->text);
	TEXT_SET(cause->experiment, "%s", experiment);
}

/* Either an engine's fewest tags explain the rate, or usual reads would fill the link. */
static bool mrrs_accounts(const struct diagnosis *diagnosis)
{
	unsigned int mrrs = diagnosis->inspection->terms.mrrs_bytes;

	return diagnosis->transfer_bytes > mrrs &&
	       (diagnosis_round_trip(diagnosis, LEAST_TAGS) <= LONG_ROUND_TRIP_S ||
		diagnosis->use * DEFAULT_MRRS_BYTES / mrrs >= DIAGNOSIS_BUSY);
}

/* Tags that are enough for large reads, and so only a note, may be too few for small ones. */
static void add_tags(struct diagnosis *diagnosis)
{
	const struct inspection *inspection = diagnosis->inspection;
	const struct function *root = function_root_port(inspection->device);
	const struct remark *off = inspection_remark(inspection, "extended_tags_off");

	if (!off && !(root && root->hop.can_complete_ten_bit == STATE_OFF))
		off = inspection_remark(inspection, "ten_bit_tags_off");
	if (off && diagnosis_round_trip(diagnosis, hop_tag_limit(&inspection->device->hop)) <=
			   LONG_ROUND_TRIP_S)
		add_remark(diagnosis, off, "too few tags for its reads",
			   "enable the wider tags in the firmware's setup or the driver");
}

static void add_requests(struct diagnosis *diagnosis)
{
	const struct inspection *inspection = diagnosis->inspection;
	const struct remark *mps = inspection_finding(inspection, "mps_mismatch");
	const struct remark *tags = inspection_finding(inspection, "tags_mismatch");
	const struct remark *mrrs = inspection_finding(inspection, "small_mrrs");

	if (mps)
		add_remark(diagnosis, mps, "an MPS that differs along the path",
			   "boot with pci=pcie_bus_safe");
	if (diagnosis->benchmark->direction == DIRECTION_WRITE)
		return;
	if (tags)
		add_remark(diagnosis, tags, "tags that the root port cannot complete",
			   "disable the wider tags in the device");
	if (mrrs && mrrs_accounts(diagnosis))
		add_remark(diagnosis, mrrs, "the small MRRS",
			   "raise MRRS to 512 B or more, in the firmware's setup or the driver");
	add_tags(diagnosis);
}

/* A receiver error alone is what training a link leaves behind. */
static void add_latched_errors(struct diagnosis *diagnosis)
{
	const struct inspection *inspection = diagnosis->inspection;
	const struct remark *worst = NULL;
	struct explanation *cause;
	bool replayed = false;

	for (unsigned int i = 0; i < inspection->notes.count && !replayed; i++) {
		if (strcmp(inspection->notes.item[i].id, "link_errors"))
			continue;
		worst = &inspection->notes.item[i];
		replayed = worst->at->link_errors & ~BIT(LINK_ERROR_RECEIVER);
	}
	if (!worst)
		return;
	cause = diagnosis_add(diagnosis, replayed ? ODDS_LIKELY : ODDS_POSSIBLE, worst->id,
			      worst->at, "errors on a link");
	TEXT_SET(cause->evidence, "%s", worst->text);
	TEXT_SET(
		cause->experiment,
		"see whether the AER counts rise over a run, then reseat the card or run that link one generation slower");
}

/* Of the tools that are known, only perftest can move data between two cards. */
static bool goes_to_memory(const struct benchmark *benchmark)
{
	return benchmark->tool && strcmp(benchmark->tool, "column") &&
	       strcmp(benchmark->tool, "perftest");
}

/* ACS slows only traffic between peers, which is that of accelerators and their NICs. */
static enum odds redirect_odds(const struct diagnosis *diagnosis)
{
	const struct inspection *inspection = diagnosis->inspection;
	enum function_role role = inspection->device->hop.identity.role;
	enum odds odds = ODDS_NONE;

	if (goes_to_memory(diagnosis->benchmark))
		return ODDS_NONE;
	for (unsigned int i = 0; i < inspection->link_count; i++) {
		const struct function *port = inspection->link[i].upper;

		if (!port || !port->redirects || port->hop.type != HOP_DOWNSTREAM_PORT ||
		    inspection->link[i].kind != LINK_REAL)
			continue;
		if (port->parent && port->parent->sources > port->sources &&
		    port->parent->accelerators)
			return role == ROLE_OTHER ? ODDS_POSSIBLE : ODDS_LIKELY;
		if (role == ROLE_ACCELERATOR && !inspection_tunnel(inspection))
			odds = ODDS_POSSIBLE;
	}
	return odds;
}

static enum odds suspect_odds(const struct diagnosis *diagnosis, const struct host_facts *host,
			      enum suspect_kind kind)
{
	bool is_network = diagnosis->inspection->device->hop.identity.role == ROLE_NETWORK;
	bool likely = true;

	switch (kind) {
	case SUSPECT_LINK_ERRORS:
		likely = host->link_errors >= MANY_ERRORS || !host->counts_errors;
		break;
	case SUSPECT_IOMMU:
		likely = host->iommu == IOMMU_STRICT ||
			 diagnosis->transfer_bytes <= SMALL_TRANSFER_BYTES;
		break;
	case SUSPECT_ASPM:
		if (diagnosis->use >= DIAGNOSIS_BUSY)
			return ODDS_NONE;
		likely = diagnosis->use < (is_network ? SLEEPY_NETWORK_USE : SLEEPY_USE);
		break;
	case SUSPECT_RELAXED_ORDERING_OFF:
		if (diagnosis->rate < ORDERED_BYTES_PER_S)
			return ODDS_NONE;
		likely = diagnosis->benchmark->direction != DIRECTION_READ;
		break;
	case SUSPECT_ACS_REDIRECT:
		return redirect_odds(diagnosis);
	default:
		break;
	}
	return likely ? ODDS_LIKELY : ODDS_POSSIBLE;
}

static void add_suspect(struct diagnosis *diagnosis, const struct host_facts *host,
			enum suspect_kind kind)
{
	static const char *const summaries[SUSPECT_COUNT] = {
		[SUSPECT_LINK_ERRORS] = "errors on a link",
		[SUSPECT_NUMA_REMOTE] = "a remote NUMA node",
		[SUSPECT_IOMMU] = "the IOMMU",
		[SUSPECT_ASPM] = "ASPM, the link's power saving",
		[SUSPECT_RELAXED_ORDERING_OFF] = "that relaxed ordering is off",
		[SUSPECT_ACS_REDIRECT] = "ACS, if the traffic is between peers",
	};
	const struct function *device = diagnosis->inspection->device;
	enum odds odds = suspect_odds(diagnosis, host, kind);
	struct explanation *cause;
	struct suspect suspect;

	if (odds == ODDS_NONE || !host_facts_suspect(host, device->hop.address, kind, &suspect))
		return;
	cause = diagnosis_add(diagnosis, odds, suspect.id, NULL, summaries[kind]);
	TEXT_SET(cause->evidence, "%s", suspect.evidence);
	TEXT_SET(cause->experiment, "%s", suspect.experiment);
	if (kind == SUSPECT_ASPM && !device->has_address)
		TEXT_SET(cause->experiment, "turn ASPM off in the firmware's setup");
}

void diagnosis_add_settings(struct diagnosis *diagnosis)
{
	struct host_facts host = {};

	if (diagnosis->host)
		host = *diagnosis->host;
	else
		host_facts_from_registers(&host, diagnosis->inspection->device);
	add_suspect(diagnosis, &host, SUSPECT_LINK_ERRORS);
	if (!host.link_errors && !host.counts_errors)
		add_latched_errors(diagnosis);
	add_requests(diagnosis);
	add_suspect(diagnosis, &host, SUSPECT_NUMA_REMOTE);
	add_suspect(diagnosis, &host, SUSPECT_ACS_REDIRECT);
	add_suspect(diagnosis, &host, SUSPECT_IOMMU);
	add_suspect(diagnosis, &host, SUSPECT_RELAXED_ORDERING_OFF);
	add_suspect(diagnosis, &host, SUSPECT_ASPM);
}
