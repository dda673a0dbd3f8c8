// SPDX-License-Identifier: GPL-2.0-or-later
#include <limits.h>
#include <math.h>
#include <sys/param.h>

#include "inspect/contract_template.h"

#define EXAMPLE_RATE 16e9
#define EXAMPLE_PAYLOAD_BYTES 256
#define EXAMPLE_ROUND_TRIP_S 0.000001
/* Of the link's ceiling, for an example rate that a real link can reach. */
#define LINK_SHARE 0.8

struct entries {
	char origin[256];
	double rate;
	unsigned int transfer_bytes;
	char payload[128], tags[160], link[160];
};

static const char layout[] =
	"; A contract for pcie-gate: what the engine must carry, and what it was sized with.\n"
	"; %s\n"
	"\n"
	"[target]\n"
	"name = host-to-card DMA\n"
	"rate = %s\n"
	"; payload, or useful to leave out descriptor and status bytes\n"
	"basis = payload\n"
	"; More targets, if you promise them\n"
	";read_rate = 8 GB/s\n"
	";write_rate = 8 GB/s\n"
	";transfer_rate = 14.88 Mpps\n"
	";loss = 0%%\n"
	";latency = 2 us\n"
	"\n"
	"[workload]\n"
	"; Shares by count, such as 64 B: 20%%, 256 B: 80%%\n"
	"transfer_sizes = %u B: 100%%\n"
	"; The share of bytes that the device reads; it writes the rest\n"
	"read_share = 100%%\n"
	"; The most transfers queued at once\n"
	"concurrency = 512\n"
	"\n"
	"[design]\n"
	"; Of one read with nothing else in flight\n"
	"round_trip = 1 us\n"
	"; Bytes a request\n"
	"%s\n"
	"%s\n"
	"%s\n"
	"; mrrs, or mps if the engine also caps its reads at the Max Payload Size\n"
	"request_limit = mrrs\n"
	"; Needed where there are writes\n"
	";credit_return = 400 ns\n"
	"; The link partner's posted credits, or unlimited, if no tap shows them\n"
	";ph_credits = 64\n"
	";pd_credits = 1024\n"
	"\n"
	"[instrument]\n"
	"; Say where the wiring of the taps was checked. Nothing passes until you do.\n"
	";taps_verified_by =\n"
	"\n"
	"; A waiver accepts one limit or finding, until it expires or the rate falls under its floor.\n"
	";[waiver no_margin]\n"
	";traded =\n"
	";owner =\n"
	";expires = YYYY-MM-DD\n"
	";floor = %s\n";

static const char no_block_layout[] =
	"; A contract for `pcie-gate check --measured`, for a card with no counter block.\n"
	"; The rate is an example. Put in your own before you measure.\n"
	"\n"
	"[target]\n"
	"name = benchmark rate\n"
	"rate = %s\n"
	"\n"
	"[design]\n"
	"%s\n"
	"\n"
	"; These choose the figure, where the benchmark prints several. The device reads what the\n"
	"; host sends: 100%% takes that direction, 0%% the other, and any other share their sum.\n"
	";[workload]\n"
	";read_share = 100%%\n"
	";transfer_sizes = 128 KiB\n"
	"\n"
	"; Most questions need counters. Own that here, for a CONDITIONAL PASS.\n"
	";[waiver missing_evidence]\n"
	";traded = the card has no counter block\n"
	";owner =\n"
	";expires = YYYY-MM-DD\n"
	";floor = %s\n";

/* Rounded down to two digits, so that it reads as the example that it is. */
static double example_rate(struct ceiling_terms terms, unsigned int payload, unsigned int tags)
{
	double by_link, by_tags = (double)tags * payload / 2 / EXAMPLE_ROUND_TRIP_S, rate, step;

	terms.mps_bytes = payload;
	terms.mrrs_bytes = payload;
	by_link = LINK_SHARE * ceiling_at(terms, payload).read;
	rate = fmin(isnan(by_link) ? EXAMPLE_RATE : by_link, by_tags);
	step = pow(10, floor(log10(rate)) - 1);
	return floor(rate / step) * step;
}

static void take_device(const struct inspection *inspection, struct entries *entries)
{
	const struct function *device = inspection->device;
	unsigned int mps = device->hop.mps_bytes, mrrs = device->hop.mrrs_bytes;
	unsigned int payload = MIN(mps, mrrs), tags = function_tags_at_least(device);
	struct link link = inspection->terms.link;

	TEXT_SET(entries->origin,
		 "Payload, tags and link are those of %s.\n"
		 "; The other values are examples. Put in your own before you measure.",
		 function_label(device).text);
	TEXT_SET(entries->payload, "; The device's MPS or MRRS is unknown\n;payload =");
	if (payload)
		TEXT_SET(entries->payload,
			 "; The lesser of MPS (%u B) and MRRS (%u B)\npayload = %u B", mps, mrrs,
			 payload);
	TEXT_SET(entries->tags, "; The device's tag space is unknown\n;tags =");
	if (tags)
		TEXT_SET(
			entries->tags,
			"; The tag space known to be enabled. Put the engine's pool if it is smaller.\n"
			"tags = %u",
			tags);
	TEXT_SET(entries->link, "; The device %s\n;link =",
		 hop_has_link(&device->hop) ? "does not show its link" : "has no link");
	if (!isnan(link_capacity(link)))
		TEXT_SET(entries->link, "; The tightest link of the path, at %s\nlink = %s",
			 function_label(inspected_link_end(inspection->tightest)).text,
			 link_format(link).text);
	entries->transfer_bytes = payload ?: EXAMPLE_PAYLOAD_BYTES;
	entries->rate = example_rate(inspection->terms, entries->transfer_bytes, tags ?: 32);
}

void contract_template(const struct inspection *inspection, char text[CONTRACT_TEMPLATE_BYTES])
{
	struct entries entries = {
		.origin = "Every value below is an example. Put in your own before you measure.",
		.rate = EXAMPLE_RATE,
		.transfer_bytes = EXAMPLE_PAYLOAD_BYTES,
		.payload = "payload = 256 B",
		.tags = "tags = 64",
		.link = "link = gen4 x16",
	};

	if (inspection)
		take_device(inspection, &entries);
	text_set(text, CONTRACT_TEMPLATE_BYTES, layout, entries.origin,
		 format_rate(entries.rate).text, entries.transfer_bytes, entries.payload,
		 entries.tags, entries.link, format_rate(entries.rate).text);
}

void contract_template_no_block(const struct inspection *inspection,
				char text[CONTRACT_TEMPLATE_BYTES])
{
	struct entries entries = { .rate = EXAMPLE_RATE, .link = "link = gen4 x16" };

	if (inspection) {
		take_device(inspection, &entries);
		entries.rate = example_rate(inspection->terms, entries.transfer_bytes, UINT_MAX);
	}
	text_set(text, CONTRACT_TEMPLATE_BYTES, no_block_layout, format_rate(entries.rate).text,
		 entries.link, format_rate(entries.rate).text);
}
