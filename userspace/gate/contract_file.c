// SPDX-License-Identifier: GPL-2.0-or-later
#include <string.h>

#include "gate/contract_file.h"
#include "gate/contract_keys.h"
#include "measure/thresholds.h"

struct contract_reading {
	struct contract *contract;
	struct ini_seen lines;
	struct ini_seen waiver_lines[CONTRACT_MAX_WAIVERS];
	/* Of the section being read: */
	const char *section;
	void *owner;
	struct ini_seen *owner_lines;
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
	reading->section = "waiver";
	reading->owner = &contract->waivers[contract->waiver_count];
	reading->owner_lines = &reading->waiver_lines[contract->waiver_count];
	contract->waivers[contract->waiver_count++].id = id;
	return 0;
}

static int start_section(struct contract_reading *reading, const struct ini_entry *entry,
			 struct error *error)
{
	const struct ini_key *first = ini_keys_find(contract_keys, entry->section, NULL);

	if (!strncmp(entry->section, "waiver", 6) && strchr(" ", entry->section[6])) {
		if (start_waiver(reading, entry->section + 6, error))
			return -1;
	} else if (first) {
		reading->section = first->section;
		reading->owner = reading->contract;
		reading->owner_lines = &reading->lines;
	} else {
		return error_set(
			error, "unknown section [%.60s]; use %s", entry->section,
			"contract, target, workload, design, instrument, steady, headroom or waiver");
	}
	ini_keys_see_heading(contract_keys, reading->section, entry->line, reading->owner_lines);
	return 0;
}

static int take_entry(void *context, const struct ini_entry *entry, struct error *error)
{
	struct contract_reading *reading = context;
	const struct ini_key *key;

	if (!entry->key)
		return start_section(reading, entry, error);
	key = ini_keys_see(contract_keys, reading->section, entry, reading->owner_lines, error);
	return key ? contract_key_set(key, reading->owner, entry->value, error) : -1;
}

/* Checks the keys of @waiver, or of the rest of the contract if that is NULL. */
static int check_complete(const char *file, const struct contract *contract,
			  const struct waiver *waiver, const struct ini_seen *lines,
			  struct error *error)
{
	for (size_t i = 0; contract_keys[i].name; i++) {
		const struct ini_key *key = &contract_keys[i];
		bool for_waiver = !strcmp(key->section, "waiver");

		if (lines->key[i] || for_waiver != !!waiver || key->need == KEY_OPTIONAL ||
		    (key->need == KEY_CONDITIONAL && contract->read_share == 0))
			continue;
		if (!lines->heading[i])
			return error_set(error, "%s: there is no [%s] section; %s", file,
					 key->section,
					 "`pcie-gate init` prints a contract to start from");
		return error_set(error, "%s:%u: [%s%s%s] lacks %s; add, for example, %s = %s", file,
				 lines->heading[i], key->section, waiver ? " " : "",
				 waiver ? waiver->id : "", key->name, key->name, key->example);
	}
	return 0;
}

static int check_whole(const char *file, const struct contract_reading *reading,
		       struct error *error)
{
	const struct contract *contract = reading->contract;
	const struct ini_key *rate = ini_keys_find(contract_keys, "target", "rate");
	double ceiling;

	if (check_complete(file, contract, NULL, &reading->lines, error))
		return -1;
	for (unsigned int i = 0; i < contract->waiver_count; i++)
		if (check_complete(file, contract, &contract->waivers[i], &reading->waiver_lines[i],
				   error))
			return -1;
	ceiling = contract_link_ceiling(contract);
	if ((double)contract->rate_bytes_per_s <= ceiling)
		return 0;
	return error_set(error, "%s:%u: rate: a %s link carries at most %s in %s payloads; %s",
			 file, reading->lines.key[rate - contract_keys],
			 link_format(contract->design.link).text, format_rate(ceiling).text,
			 format_size((double)contract->design.payload_bytes).text,
			 "lower the rate, or declare a faster link");
}

int contract_file_read(const char *file, struct contract *contract, struct error *error)
{
	struct contract_reading reading = { .contract = contract };
	struct lines *lines = lines_open(file, INI_FILE_MAX_LINE, error);
	int result;

	if (!lines)
		return -1;
	memset(contract, 0, sizeof(*contract));
	contract->tolerance = STEADY_TOLERANCE;
	result = ini_file_read(lines, take_entry, &reading, contract->sha256, error) ?:
			 check_whole(lines_name(lines), &reading, error);
	lines_close(lines);
	return result;
}
