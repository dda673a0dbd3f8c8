// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "evidence/records.h"
#include "pcie/host_facts_json.h"

#define MAX_CLOCK_HZ 1000000000000ULL

#define COPY_STRING(array, object, key) \
	text_set_printable(array, sizeof(array), evidence_get_string(object, key) ?: "")

static int get_positive(struct json_object *object, const char *key, uint64_t max, uint64_t *value,
			struct error *error)
{
	if (evidence_get_number(object, key, max, value, error))
		return -1;
	if (!*value)
		return error_set(error, "\"%s\" is zero", key);
	return 0;
}

static int get_path(struct json_object *record, struct path *path, struct error *error)
{
	struct perf_evidence_path raw;

	if (evidence_path_from_json(json_object_object_get(record, "path"), &raw, error))
		return -1;
	path_decode(&raw, path);
	return 0;
}

static int get_inferred(struct json_object *device, uint32_t *flags, struct error *error)
{
	struct json_object *names = json_object_object_get(device, "inferred");

	if (!names)
		return 0;
	if (!json_object_is_type(names, json_type_array))
		return error_set(error, "\"inferred\" is not a list of counters");
	for (size_t i = 0; i < json_object_array_length(names); i++) {
		const char *name = json_object_get_string(json_object_array_get_idx(names, i));

		for (const struct inference *row = inference_table; name && row->flag; row++)
			if (!strcmp(name, counter_table[row->counter].name))
				*flags |= row->flag;
	}
	return 0;
}

static int take_facts(struct json_object *record, struct recording_facts *facts,
		      struct error *error)
{
	struct json_object *device = json_object_object_get(record, "device");
	struct json_object *simulated = json_object_object_get(record, "simulated");

	if (!json_object_is_type(simulated, json_type_boolean))
		return error_set(error, "\"simulated\" is not true or false");
	facts->simulated = json_object_get_boolean(simulated);
	COPY_STRING(facts->build_id, device, "build_id");
	COPY_STRING(facts->kernel, record, "kernel");
	COPY_STRING(facts->command, record, "command");
	COPY_STRING(facts->contract_sha256, record, "contract_sha256");
	COPY_STRING(facts->load, record, "load");
	if (get_positive(device, "clock_hz", MAX_CLOCK_HZ, &facts->clock_hz, error) ||
	    get_positive(device, "tags", UINT32_MAX, &facts->tags, error) ||
	    get_positive(device, "address_bits", 64, &facts->address_bits, error) ||
	    get_inferred(device, &facts->inferred, error))
		return error_prefix(error, "in \"device\", ");
	return 0;
}

int evidence_take_header(struct json_object *record, struct recording *recording,
			 struct error *error)
{
	uint64_t version;

	if (strcmp(evidence_get_string(record, "format") ?: "", EVIDENCE_FORMAT))
		return error_set(error, "the header's format is not \"%s\"", EVIDENCE_FORMAT);
	if (get_positive(record, "version", UINT64_MAX, &version, error))
		return error_prefix(error, "the header is damaged: ");
	if (version > EVIDENCE_VERSION)
		return error_set(error,
				 "the evidence has the newer format %" PRIu64
				 ", and this pcie-gate reads up to %d; upgrade it",
				 version, EVIDENCE_VERSION);
	if (take_facts(record, &recording->facts, error) ||
	    get_path(record, &recording->path, error))
		return error_prefix(error, "the header is damaged: ");
	return 0;
}

static int take_counters(struct json_object *counters, struct perf_evidence_snapshot *snapshot,
			 struct error *error)
{
	struct json_object_iter item;
	unsigned int next = 0;

	if (!json_object_is_type(counters, json_type_object))
		return error_set(error, "\"counters\" is not an object");
	json_object_object_foreachC(counters, item) {
		int id = counter_find(item.key, next);

		/* null is how JSON says absent */
		if (id < 0 || !item.val)
			continue;
		if (!json_object_is_type(item.val, json_type_int) ||
		    json_object_get_int64(item.val) < 0)
			return error_set(error, "\"%s\" is not a count", item.key);
		snapshot_set(snapshot, id, json_object_get_uint64(item.val));
		next = id + 1;
	}
	return 0;
}

static int take_snapshot(struct json_object *record, struct recording *recording,
			 struct error *error)
{
	struct perf_evidence_snapshot snapshot = {};
	uint64_t time_ns, epoch, dropped = 0;

	if (evidence_get_number(record, "time_ns", INT64_MAX, &time_ns, error) ||
	    evidence_get_number(record, "epoch", UINT64_MAX, &epoch, error) ||
	    (json_object_object_get(record, "dropped") &&
	     evidence_get_number(record, "dropped", UINT64_MAX, &dropped, error)) ||
	    take_counters(json_object_object_get(record, "counters"), &snapshot, error))
		return -1;
	snapshot.time_ns = time_ns;
	snapshot.epoch = epoch;
	snapshot.dropped = dropped;
	recording_add_snapshot(recording, &snapshot);
	return 0;
}

static int take_phase(struct json_object *record, struct recording *recording, struct error *error)
{
	const char *name = evidence_get_string(record, "name");

	if (!name)
		return error_set(error, "the phase has no name");
	if (!strcmp(name, "probe"))
		recording_add_phase(recording, PHASE_PROBE);
	else
		recording_add_phase(recording, strcmp(name, "run") ? PHASE_OTHER : PHASE_RUN);
	return 0;
}

int evidence_take_record(struct json_object *record, const char *type, struct recording *recording,
			 struct error *error)
{
	struct path path;

	if (!strcmp(type, "snapshot"))
		return take_snapshot(record, recording, error);
	if (!strcmp(type, "phase"))
		return take_phase(record, recording, error);
	if (!strcmp(type, "host")) {
		recording->facts.has_host = true;
		host_facts_from_json(record, &recording->facts.host);
	}
	if (strcmp(type, "config"))
		return 0;
	if (get_path(record, &path, error))
		return -1;
	recording_add_config(recording, &path);
	return 0;
}

static enum ending ending_of(struct json_object *record)
{
	const char *workload = evidence_get_string(record, "workload") ?: "";

	if (!strcmp(workload, "exited"))
		return ENDING_EXITED;
	return strcmp(workload, "stopped") ? ENDING_UNKNOWN : ENDING_STOPPED;
}

int evidence_take_end(struct json_object *record, uint64_t count, uint32_t checksum,
		      struct recording *recording, struct error *error)
{
	const char *problem = evidence_get_string(record, "problem");
	uint64_t stated, status;
	char expected[9];

	if (evidence_get_number(record, "count", UINT64_MAX, &stated, error) ||
	    evidence_get_number(record, "status", UINT32_MAX, &status, error))
		return -1;
	if (stated != count)
		return error_set(error, "the end counts %" PRIu64 " records, and %" PRIu64 " came",
				 stated, count);
	if (strcasecmp(evidence_get_string(record, "checksum") ?: "",
		       TEXT_SET(expected, "%08" PRIx32, checksum)))
		return error_set(error, "the checksum does not match, so a record was changed");
	recording->facts.ending = ending_of(record);
	if (problem)
		notes_add(&recording->problems, "%s", problem);
	else if (status)
		notes_add(&recording->problems, "the workload exited with status %" PRIu64, status);
	return 0;
}
