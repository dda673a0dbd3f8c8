// SPDX-License-Identifier: GPL-2.0-or-later
#include <string.h>
#include <strings.h>

#include "base/date.h"
#include "gate/contract_keys.h"
#include "measure/thresholds.h"
#include "os/ini_file.h"

#define MAX_TAGS 65536

static int parse_text(char *value, void *field, struct error *error)
{
	if (strlen(value) >= CONTRACT_TEXT_BYTES)
		return error_set(error, "the text is over %d bytes; shorten it",
				 CONTRACT_TEXT_BYTES - 1);
	text_set_printable(field, CONTRACT_TEXT_BYTES, value);
	return 0;
}

static int parse_rate(char *value, void *field, struct error *error)
{
	return quantity_parse_rate(value, field, error);
}

static int parse_time(char *value, void *field, struct error *error)
{
	return quantity_parse_time(value, field, error);
}

static int parse_payload(char *value, void *field, struct error *error)
{
	if (quantity_parse_size(value, field, error))
		return -1;
	if (*(uint64_t *)field > LINK_MAX_PAYLOAD_BYTES)
		return error_set(error, "no request carries %.60s; give at most %d B", value,
				 LINK_MAX_PAYLOAD_BYTES);
	return 0;
}

static int parse_tags(char *value, void *field, struct error *error)
{
	return quantity_parse_count(value, MAX_TAGS, field, error);
}

static int parse_count(char *value, void *field, struct error *error)
{
	return quantity_parse_count(value, UINT32_MAX, field, error);
}

static int parse_version(char *value, void *field, struct error *error)
{
	if (parse_count(value, field, error))
		return -1;
	if (*(uint64_t *)field > CONTRACT_VERSION)
		return error_set(error,
				 "format %.20s is newer than this pcie-gate's %d; upgrade it",
				 value, CONTRACT_VERSION);
	return 0;
}

static int parse_share(char *value, void *field, struct error *error)
{
	if (quantity_parse_percent(value, field, error))
		return -1;
	return *(double *)field > 1 ? error_set(error, "%.60s is over 100%%", value) : 0;
}

static int parse_tolerance(char *value, void *field, struct error *error)
{
	if (quantity_parse_percent(value, field, error))
		return -1;
	if (*(double *)field <= 0 || *(double *)field > STEADY_MAX_TOLERANCE)
		return error_set(error, "%.60s is out of range; give above 0%% and at most %s",
				 value, format_percent(STEADY_MAX_TOLERANCE).text);
	return 0;
}

static int parse_basis(char *value, void *field, struct error *error)
{
	for (enum basis basis = BASIS_PAYLOAD; basis <= BASIS_USEFUL; basis++)
		if (!strcasecmp(value, basis_name(basis))) {
			*(enum basis *)field = basis;
			return 0;
		}
	return error_set(error, "\"%.60s\" is not a basis; write payload or useful", value);
}

static int parse_request_limit(char *value, void *field, struct error *error)
{
	for (enum request_limit limit = REQUEST_LIMIT_MRRS; limit <= REQUEST_LIMIT_MPS; limit++)
		if (!strcasecmp(value, request_limit_name(limit))) {
			*(enum request_limit *)field = limit;
			return 0;
		}
	return error_set(error, "\"%.60s\" is not a request limit; write mrrs or mps", value);
}

static int parse_transfers(char *value, void *field, struct error *error)
{
	return transfer_mix_parse(value, field, error);
}

static int parse_link(char *value, void *field, struct error *error)
{
	return link_parse(value, field, error);
}

static int parse_date(char *value, void *field, struct error *error)
{
	return date_parse(value, field, error);
}

#define AT(field) offsetof(struct contract, field)
#define IN_WAIVER(field) offsetof(struct waiver, field)

const struct ini_key contract_keys[] = {
	{ "contract", "version", KEY_OPTIONAL, parse_version, AT(version), "1" },
	{ "target", "name", KEY_OPTIONAL, parse_text, AT(name), "host-to-card DMA" },
	{ "target", "rate", KEY_REQUIRED, parse_rate, AT(rate_bytes_per_s), "16 GB/s" },
	{ "target", "basis", KEY_REQUIRED, parse_basis, AT(basis), "payload" },
	{ "workload", "transfer_sizes", KEY_REQUIRED, parse_transfers, AT(transfers),
	  "64 B: 20%, 256 B: 80%" },
	{ "workload", "read_share", KEY_REQUIRED, parse_share, AT(read_share), "100%" },
	{ "workload", "concurrency", KEY_REQUIRED, parse_count, AT(concurrency), "512" },
	{ "design", "round_trip", KEY_CONDITIONAL, parse_time, AT(design.round_trip_ps), "1 us" },
	{ "design", "payload", KEY_REQUIRED, parse_payload, AT(design.payload_bytes), "256 B" },
	{ "design", "tags", KEY_CONDITIONAL, parse_tags, AT(design.tags), "64" },
	{ "design", "link", KEY_REQUIRED, parse_link, AT(design.link), "gen4 x16" },
	{ "design", "request_limit", KEY_OPTIONAL, parse_request_limit, AT(design.request_limit),
	  "mrrs" },
	{ "design", "credit_return", KEY_OPTIONAL, parse_time, AT(design.credit_return_ps),
	  "400 ns" },
	{ "instrument", "taps_verified_by", KEY_OPTIONAL, parse_text, AT(taps_verified_by),
	  "the engine's test bench" },
	{ "steady", "tolerance", KEY_OPTIONAL, parse_tolerance, AT(tolerance), "2%" },
	{ "headroom", "claim", KEY_OPTIONAL, parse_text, AT(claim), "20% above the target" },
	{ "waiver", "traded", KEY_REQUIRED, parse_text, IN_WAIVER(traded), "what was given up" },
	{ "waiver", "owner", KEY_REQUIRED, parse_text, IN_WAIVER(owner), "who answers for it" },
	{ "waiver", "expires", KEY_REQUIRED, parse_date, IN_WAIVER(expires), "YYYY-MM-DD" },
	{ "waiver", "floor", KEY_REQUIRED, parse_rate, IN_WAIVER(floor_bytes_per_s), "15 GB/s" },
	{},
};

_Static_assert(ARRAY_SIZE(contract_keys) <= INI_MAX_KEYS, "raise INI_MAX_KEYS");

int contract_key_set(const struct ini_key *key, void *owner, char *value, struct error *error)
{
	if (key->parse == parse_text)
		ini_strip_text_comment(value);
	else
		ini_strip_comment(value);
	return ini_key_store(key, owner, ini_unquote(value), error);
}
