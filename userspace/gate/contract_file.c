// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <string.h>
#include <strings.h>
#include <sys/param.h>

#include "gate/contract_file.h"
#include "measure/thresholds.h"
#include "os/ini_keys.h"

#define MAX_TAGS 65536

static int parse_payload(char *value, void *field, struct error *error)
{
	if (quantity_parse_size(value, field, error))
		return -1;
	if (*(uint64_t *)field > LINK_MAX_PAYLOAD_BYTES)
		return error_set(error, "no request carries %.60s; give at most %d B", value,
				 LINK_MAX_PAYLOAD_BYTES);
	return 0;
}

static int parse_share(char *value, void *field, struct error *error)
{
	if (quantity_parse_percent(value, field, error))
		return -1;
	if (*(double *)field > 1)
		return error_set(error, "%.60s is over 100%%", value);
	return 0;
}

static int parse_transfer_rate(char *value, void *field, struct error *error)
{
	return quantity_parse_transfer_rate(value, field, error);
}

/* Of a loss or a fall. Zero needs no unit, since it is the same in any. */
static int parse_allowance(char *value, void *field, struct error *error)
{
	if (!strcmp(value, "0"))
		*(double *)field = 0;
	else if (quantity_parse_percent(value, field, error))
		return -1;
	if (*(double *)field >= 1)
		return error_set(error, "%.60s would allow anything; give less than 100%%", value);
	return 0;
}

static int parse_loss(char *value, void *field, struct error *error)
{
	struct optional_share *loss = field;

	loss->given = true;
	return parse_allowance(value, &loss->share, error);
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

static int parse_credits(char *value, void *field, struct error *error)
{
	uint64_t count;

	if (!strcasecmp(value, "unlimited"))
		*(double *)field = INFINITY;
	else if (!quantity_parse_count(value, UINT16_MAX, &count, error))
		*(double *)field = (double)count;
	else
		return error_set(
			error, "\"%.60s\" is not a number of credits; write 1 to %d, or unlimited",
			value, UINT16_MAX);
	return 0;
}

#define AT(field) offsetof(struct contract, field)
#define IN_WAIVER(field) offsetof(struct waiver, field)

/* A conditional key is needed if the workload has reads. */
static const struct ini_key contract_keys[] = {
	{ "contract", "version", KEY_OPTIONAL, AT(version), .kind = KEY_VERSION, "1",
	  CONTRACT_VERSION },
	{ "target", "name", KEY_OPTIONAL, AT(name), .kind = KEY_TEXT, "host-to-card DMA",
	  CONTRACT_TEXT_BYTES },
	{ "target", "rate", KEY_REQUIRED, AT(rate_bytes_per_s), .kind = KEY_RATE, "16 GB/s" },
	{ "target", "read_rate", KEY_OPTIONAL, AT(read_rate_bytes_per_s), .kind = KEY_RATE,
	  "8 GB/s" },
	{ "target", "write_rate", KEY_OPTIONAL, AT(write_rate_bytes_per_s), .kind = KEY_RATE,
	  "8 GB/s" },
	{ "target", "transfer_rate", KEY_OPTIONAL, AT(transfers_per_s), .kind = KEY_OTHER,
	  "14.88 Mpps", .parse = parse_transfer_rate },
	{ "target", "loss", KEY_OPTIONAL, AT(loss), .kind = KEY_OTHER, "0%", .parse = parse_loss },
	{ "target", "latency", KEY_OPTIONAL, AT(latency_ps), .kind = KEY_TIME, "2 us" },
	{ "target", "regression", KEY_OPTIONAL, AT(regression), .kind = KEY_OTHER, "5%",
	  .parse = parse_allowance },
	{ "target", "basis", KEY_REQUIRED, AT(basis), .kind = KEY_OTHER, "payload",
	  .parse = parse_basis },
	{ "workload", "transfer_sizes", KEY_REQUIRED, AT(transfers), .kind = KEY_OTHER,
	  "64 B: 20%, 256 B: 80%", .parse = parse_transfers },
	{ "workload", "read_share", KEY_REQUIRED, AT(read_share), .kind = KEY_OTHER, "100%",
	  .parse = parse_share },
	{ "workload", "concurrency", KEY_REQUIRED, AT(concurrency), .kind = KEY_COUNT, "512",
	  UINT32_MAX },
	{ "design", "round_trip", KEY_CONDITIONAL, AT(design.round_trip_ps), .kind = KEY_TIME,
	  "1 us" },
	{ "design", "payload", KEY_REQUIRED, AT(design.payload_bytes), .kind = KEY_OTHER, "256 B",
	  .parse = parse_payload },
	{ "design", "tags", KEY_CONDITIONAL, AT(design.tags), .kind = KEY_COUNT, "64", MAX_TAGS },
	{ "design", "link", KEY_REQUIRED, AT(design.link), .kind = KEY_OTHER, "gen4 x16",
	  .parse = parse_link },
	{ "design", "request_limit", KEY_OPTIONAL, AT(design.request_limit), .kind = KEY_OTHER,
	  "mrrs", .parse = parse_request_limit },
	{ "design", "credit_return", KEY_OPTIONAL, AT(design.credit_return_ps), .kind = KEY_TIME,
	  "400 ns" },
	{ "design", "ph_credits", KEY_OPTIONAL, AT(design.ph_credits), .kind = KEY_OTHER, "64",
	  .parse = parse_credits },
	{ "design", "pd_credits", KEY_OPTIONAL, AT(design.pd_credits), .kind = KEY_OTHER, "1024",
	  .parse = parse_credits },
	{ "instrument", "taps_verified_by", KEY_OPTIONAL, AT(taps_verified_by), .kind = KEY_TEXT,
	  "the engine's test bench", CONTRACT_TEXT_BYTES },
	{ "steady", "tolerance", KEY_OPTIONAL, AT(tolerance), .kind = KEY_OTHER, "2%",
	  .parse = parse_tolerance },
	{ "headroom", "claim", KEY_OPTIONAL, AT(claim), .kind = KEY_TEXT, "20% above the target",
	  CONTRACT_TEXT_BYTES },
	{ "waiver", "traded", KEY_REQUIRED, IN_WAIVER(traded), .kind = KEY_TEXT,
	  "what was given up", CONTRACT_TEXT_BYTES },
	{ "waiver", "owner", KEY_REQUIRED, IN_WAIVER(owner), .kind = KEY_TEXT, "who answers for it",
	  CONTRACT_TEXT_BYTES },
	{ "waiver", "expires", KEY_REQUIRED, IN_WAIVER(expires), .kind = KEY_DATE, "YYYY-MM-DD" },
	{ "waiver", "floor", KEY_REQUIRED, IN_WAIVER(floor_bytes_per_s), .kind = KEY_RATE,
	  "15 GB/s" },
	{},
};

_Static_assert(ARRAY_SIZE(contract_keys) <= INI_MAX_KEYS, "raise INI_MAX_KEYS");

struct contract_reading {
	struct contract *contract;
	struct ini_form form, waiver_form[CONTRACT_MAX_WAIVERS];
	struct ini_form *current;
	bool no_block;
};

/* The lasting copy of @id, if a waiver may bear it; else an error that lists those that may. */
static const char *waiver_id(const char *id, struct error *error)
{
	const char *ids[CONTRACT_MAX_WAIVERS];
	size_t count = 0;

	for (enum limit limit = 0; limit < LIMIT_COUNT; limit++)
		if (limit_is_waivable(limit))
			ids[count++] = limit_name(limit);
	for (enum finding finding = 0; finding < FINDING_COUNT; finding++)
		if (finding_is_waivable(finding))
			ids[count++] = finding_name(finding);

	if (!strcmp(id, finding_name(FINDING_TARGET_MISSED)))
		error_set(error, "target_missed cannot be waived: waive the limit behind the miss");
	else if (*id)
		error_set(error, "\"%.60s\" cannot be waived", id);
	else
		error_set(error, "the waiver does not say what it is for");
	for (size_t i = 0; i < count; i++) {
		if (!strcmp(id, ids[i]))
			return ids[i];
		TEXT_ADD(error->text, "%s%s", i ? ", " : "; write [waiver ID] with one of ",
			 ids[i]);
	}
	return NULL;
}

static int start_waiver(struct contract_reading *reading, const char *name, struct error *error)
{
	struct contract *contract = reading->contract;
	const char *id = waiver_id(name + strspn(name, " "), error);

	if (!id)
		return -1;
	if (contract_waiver(contract, id))
		return error_set(error, "there are two waivers for %s; keep one", id);
	reading->current = &reading->waiver_form[contract->waiver_count];
	*reading->current =
		(struct ini_form){ contract_keys,
				   .owner = &contract->waivers[contract->waiver_count] };
	contract->waivers[contract->waiver_count++].id = id;
	return 0;
}

static int take_entry(void *context, const struct ini_entry *entry, struct error *error)
{
	struct contract_reading *reading = context;
	struct ini_entry plain = *entry;

	if (!entry->key && !strncmp(entry->section, "waiver", 6) &&
	    strchr(" ", entry->section[6])) {
		if (start_waiver(reading, entry->section + 6, error))
			return -1;
		plain.section = "waiver";
	} else if (!entry->key) {
		reading->current = &reading->form;
	}
	return ini_form_take(reading->current, &plain, error);
}

/* With no counter block, the workload is needed only where a target is in its terms. */
static bool is_needed_with_no_block(const struct contract *contract, const struct ini_key *key)
{
	if (!strcmp(key->name, "transfer_sizes"))
		return contract->transfers_per_s;
	if (!strcmp(key->name, "read_share"))
		return contract->read_rate_bytes_per_s || contract->write_rate_bytes_per_s;
	return !strcmp(key->name, "link") || !strcmp(key->section, "waiver");
}

static bool is_needed(const struct contract_reading *reading, const struct ini_key *key)
{
	const struct contract *contract = reading->contract;

	if (!strcmp(key->name, "rate"))
		return !contract->rate_bytes_per_s;
	if (reading->no_block)
		return is_needed_with_no_block(contract, key);
	if (key->need == KEY_CONDITIONAL)
		return contract->read_share > 0;
	return key->need == KEY_REQUIRED;
}

/* Checks the keys of @waiver, or of the rest of the contract if that is NULL. */
static int check_complete(const char *file, const struct contract_reading *reading,
			  const struct waiver *waiver, const struct ini_form *form,
			  struct error *error)
{
	for (size_t i = 0; contract_keys[i].name; i++) {
		const struct ini_key *key = &contract_keys[i];
		bool for_waiver = !strcmp(key->section, "waiver");

		if (form->key_line[i] || for_waiver != !!waiver || !is_needed(reading, key))
			continue;
		if (!form->heading_line[i])
			return error_set(
				error,
				"%s: there is no [%s] section with %s; `pcie-gate init%s` prints a contract to start from",
				file, key->section, key->name,
				reading->no_block ? " --no-block" : "");
		return error_set(error, "%s:%u: [%s%s%s] lacks %s; add, for example, %s = %s", file,
				 form->heading_line[i], key->section, waiver ? " " : "",
				 waiver ? waiver->id : "", key->name, key->name, key->example);
	}
	return 0;
}

static int check_targets(const char *file, const struct contract_reading *reading,
			 struct error *error)
{
	struct target targets[CONTRACT_MAX_TARGETS];
	unsigned int count = contract_targets(reading->contract, targets);

	for (const struct target *target = targets; target < targets + count; target++)
		if (target->key && contract_check_target(reading->contract, target, error))
			return error_prefix(error, "%s:%u: %s: ", file,
					    ini_form_line(&reading->form, "target", target->key),
					    target->key);
	return 0;
}

/* A contract with no rate of its own is sized, and plotted, by the one that its others imply. */
static void imply_rate(struct contract *contract)
{
	if (contract->rate_bytes_per_s ||
	    !(contract->read_rate_bytes_per_s || contract->write_rate_bytes_per_s ||
	      contract->transfers_per_s))
		return;
	contract->rate_is_implied = true;
	contract->rate_bytes_per_s = MAX(contract_tightest_rate(contract), 1);
}

static int check_whole(const char *file, const struct contract_reading *reading,
		       struct error *error)
{
	struct contract *contract = reading->contract;

	/* Half each way is what allows the most. */
	contract->any_direction = isnan(contract->read_share);
	if (contract->any_direction)
		contract->read_share = 0.5;
	imply_rate(contract);
	if (check_complete(file, reading, NULL, &reading->form, error))
		return -1;
	for (unsigned int i = 0; i < contract->waiver_count; i++)
		if (check_complete(file, reading, &contract->waivers[i], &reading->waiver_form[i],
				   error))
			return -1;
	return check_targets(file, reading, error);
}

static int read_file(const char *file, bool no_block, struct contract *contract,
		     struct error *error)
{
	struct contract_reading reading = { contract, .form = { contract_keys, .owner = contract },
					    .no_block = no_block };
	struct lines *lines = lines_open(file, INI_FILE_MAX_LINE, error);
	int result;

	if (!lines)
		return -1;
	memset(contract, 0, sizeof(*contract));
	contract->read_share = NAN;
	contract->tolerance = STEADY_TOLERANCE;
	contract->regression = CONTRACT_REGRESSION;
	result = ini_file_read(lines, take_entry, &reading, contract->sha256, error);
	if (!result)
		result = check_whole(lines_name(lines), &reading, error);
	lines_close(lines);
	return result;
}

int contract_file_read(const char *file, struct contract *contract, struct error *error)
{
	return read_file(file, false, contract, error);
}

int contract_file_read_no_block(const char *file, struct contract *contract, struct error *error)
{
	return read_file(file, true, contract, error);
}
