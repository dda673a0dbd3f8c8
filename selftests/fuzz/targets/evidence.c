// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Evidence, as a run or a sweep, through to the verdict and every report.
 *
 * Nearly any change to real evidence breaks its checksum or makes a counter run
 * backward, which would keep the fuzzer from the gate. So the input is expanded:
 *   - a record that has no "number" gets the right number, count and checksum;
 *   - a line "+N name=value ..." stands for N snapshots, in each of which the named
 *     sums rise by their values, and other kinds of counter have theirs.
 */
#include <inttypes.h>

#include "evidence/format.h"
#include "evidence/json_shape.h"
#include "evidence/reader.h"
#include "fuzz/fuzz.h"
#include "gate/contract_file.h"
#include "gate/sweep.h"

#define MAX_RECORDS 150

struct expansion {
	FILE *out;
	unsigned int records, number;
	uint32_t checksum;
	struct perf_evidence_snapshot snapshot;
};

static void put_line(struct expansion *expansion, const char *line, size_t length)
{
	char *sealed = NULL;

	if (memmem(line, length, "\"header\"", strlen("\"header\""))) {
		expansion->number = 0;
		expansion->checksum = 0;
	}
	if (length && line[length - 1] == '}' && !memmem(line, length, "number", 6)) {
		length = asprintf(&sealed, "%.*s,\"number\":%u,\"count\":%u,\"checksum\":\"%08x\"}",
				  (int)length - 1, line, expansion->number, expansion->number,
				  expansion->checksum);
		line = sealed;
	}
	fwrite(line, 1, length, expansion->out);
	fputc('\n', expansion->out);
	expansion->checksum = evidence_checksum(expansion->checksum, line, length);
	expansion->number++;
	expansion->records++;
	free(sealed);
}

static void put_snapshot(struct expansion *expansion, const struct perf_evidence_snapshot *step)
{
	struct perf_evidence_snapshot *snapshot = &expansion->snapshot;
	char line[8192];
	int length = sprintf(line, "{\"type\":\"snapshot\",\"time_ns\":%u000000,\"epoch\":0,%s",
			     expansion->records + 1, "\"counters\":{\"\":0");

	for (int id = 0; id < PERF_EVIDENCE_NR_COUNTERS; id++) {
		uint64_t base =
			counter_table[id].kind == PERF_EVIDENCE_KIND_SUM ? snapshot->value[id] : 0;

		if (snapshot_has(step, id))
			snapshot_set(snapshot, id, base + step->value[id]);
		if (snapshot_has(snapshot, id))
			length += sprintf(line + length, ",\"%s\":%" PRIu64, counter_table[id].name,
					  (uint64_t)snapshot->value[id]);
	}
	length += sprintf(line + length, "}}");
	put_line(expansion, line, length);
}

static void put_snapshots(struct expansion *expansion, const char *line, size_t length)
{
	char *copy = strndup(line, length), *rest = copy, *value;
	unsigned long count = strtoul(strsep(&rest, " "), NULL, 10);
	struct perf_evidence_snapshot step = {};

	for (int id = 0; (value = strsep(&rest, " "));) {
		id = counter_find(strsep(&value, "="), id + 1);
		if (id >= 0 && value)
			snapshot_set(&step, id, strtoull(value, NULL, 10));
	}
	while (count-- && expansion->records < MAX_RECORDS)
		put_snapshot(expansion, &step);
	free(copy);
}

static const char *expand(const char *text, size_t size)
{
	size_t expanded_size;
	char *expanded;
	struct expansion expansion = { .out = open_memstream(&expanded, &expanded_size) };
	const char *newline, *file;

	while ((newline = memchr(text, '\n', size))) {
		size_t length = newline - text;

		(*text == '+' ? put_snapshots : put_line)(&expansion, text, length);
		text += length + 1;
		size -= length + 1;
	}
	fwrite(text, 1, size, expansion.out);
	fclose(expansion.out);
	file = fuzz_file(expanded, expanded_size);
	free(expanded);
	return file;
}

/* Whenever the reader would skip parsing a line, parsing must agree with it. */
static void check_shapes(const uint8_t *data, size_t size)
{
	char *copy = strndup((const char *)data, size), *rest = copy, *line;
	struct json_object *object = NULL;
	struct json_shape shape = {};

	while ((line = strsep(&rest, "\n"))) {
		struct json_object *parsed = json_tokener_parse(line);
		bool refilled = json_shape_refill(&shape, line);

		assert(!refilled || json_object_equal(object, parsed));
		json_object_put(object);
		object = parsed;
		shape.misses = 0;
		if (json_object_is_type(object, json_type_object))
			json_shape_learn(&shape, object, line);
	}
	json_object_put(object);
	free(copy);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static struct contract contract;
	static struct sweep sweep;
	bool as_sweep = memmem(data, size, "\"load\"", strlen("\"load\""));
	struct sweep_feed feed = { &sweep, &contract };
	struct evidence_source source = {};
	struct recording *recording;
	struct error error = {};

	if (!contract.rate_bytes_per_s &&
	    contract_file_read("selftests/stability/fixtures/contract.ini", &contract, &error))
		abort();
	check_shapes(data, size);
	memset(&sweep, 0, sizeof(sweep));
	source.lines = lines_open(expand((const char *)data, size), EVIDENCE_MAX_LINE, &error);
	recording = as_sweep ? evidence_read_each(&source, sweep_take, &feed, &error) :
			       evidence_read(&source, &error);
	if (fuzz_accepted(!recording, &error))
		fuzz_judge(&contract, recording, as_sweep ? &sweep : NULL);
	lines_close(source.lines);
	free(recording);
	return 0;
}
