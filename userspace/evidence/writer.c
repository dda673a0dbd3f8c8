// SPDX-License-Identifier: GPL-2.0-or-later
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

#include "base/alloc.h"
#include "evidence/format.h"
#include "evidence/writer.h"
#include "measure/counters.h"
#include "pcie/host_facts_json.h"

struct evidence_writer {
	int fd;
	char *name;
	uint64_t records;
	uint32_t checksum;
	int failure; /* an errno; the last line may be partial, so nothing may follow it */
};

static struct evidence_writer *writer_new(int fd, const char *name)
{
	struct evidence_writer *writer = xcalloc(1, sizeof(*writer));

	writer->fd = fd;
	writer->name = must_have(strdup(name));
	return writer;
}

struct evidence_writer *evidence_writer_attach(int fd, const char *name, struct error *error)
{
	int copy = fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);

	if (copy < 0) {
		error_set(error, "cannot write to %s: %s", name, strerror(errno));
		return NULL;
	}
	return writer_new(copy, name);
}

struct evidence_writer *evidence_writer_create(const char *file, struct error *error)
{
	int fd;

	if (!strcmp(file, "-"))
		return evidence_writer_attach(STDOUT_FILENO, "standard output", error);
	fd = open(file, O_WRONLY | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, 0666);
	if (fd >= 0)
		return writer_new(fd, file);
	if (errno == EEXIST)
		error_set(
			error,
			"%s exists, and a recording is never overwritten; choose another name, or remove it first",
			file);
	else
		error_set(error, "cannot create %s: %s; choose a folder that you can write to",
			  file, strerror(errno));
	return NULL;
}

static int write_line(int fd, const char *line, size_t length)
{
	for (size_t done = 0; done <= length;) {
		struct iovec parts[] = { { (char *)line + done, length - done }, { "\n", 1 } };
		ssize_t written = writev(fd, parts, ARRAY_SIZE(parts));

		if (written < 0 && errno != EINTR)
			return -1;
		if (written > 0)
			done += written;
	}
	return 0;
}

static struct json_object *record_new(const struct evidence_writer *writer, const char *type)
{
	struct json_object *record = json_object_new_object();

	json_add_text(record, "type", type);
	json_add_count(record, "number", writer->records);
	return record;
}

/* Appends @record, and frees it. */
static int append(struct evidence_writer *writer, struct json_object *record, struct error *error)
{
	int flags = JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE;
	size_t length;
	const char *line = json_object_to_json_string_length(record, flags, &length);

	if (!writer->failure && (!line || write_line(writer->fd, line, length)))
		writer->failure = line ? errno : ENOMEM;
	if (!writer->failure) {
		writer->checksum = evidence_checksum(writer->checksum, line, length);
		writer->records++;
	}
	json_object_put(record);
	if (writer->failure)
		return error_set(error, "cannot write to %s: %s; what was recorded so far is kept",
				 writer->name, strerror(writer->failure));
	return 0;
}

static void add_device(struct json_object *record, const struct perf_evidence_info *info)
{
	struct json_object *device = json_add_object(record, "device");
	struct json_object *inferred = NULL;
	char build_id[17];

	json_add_text(device, "build_id", TEXT_SET(build_id, "%016llx", info->build_id));
	json_add_count(device, "block_version", info->version);
	json_add_count(device, "clock_hz", info->clock_hz);
	json_add_count(device, "tags", info->tags);
	json_add_count(device, "address_bits", info->address_bits);
	for (const struct inference *row = inference_table; row->flag; row++) {
		if (!(info->flags & row->flag))
			continue;
		inferred = inferred ?: json_add_array(device, "inferred");
		json_add_text(inferred, NULL, counter_table[row->counter].name);
	}
}

int evidence_write_header(struct evidence_writer *writer, const struct evidence_header *header,
			  struct error *error)
{
	bool simulated = header->info->flags & PERF_EVIDENCE_FLAG_SIMULATED;
	struct json_object *record;

	writer->records = 0;
	writer->checksum = 0;
	record = record_new(writer, "header");
	json_add_text(record, "format", EVIDENCE_FORMAT);
	json_add_count(record, "version", EVIDENCE_VERSION);
	json_add_bool(record, "simulated", simulated);
	add_device(record, header->info);
	json_add(record, "path", evidence_path_to_json(header->path));
	json_add_text(record, "kernel", header->kernel);
	json_add_text(record, "command", header->command);
	json_add_text(record, "contract_sha256", header->contract_sha256);
	if (header->load)
		json_add_text(record, "load", header->load);
	return append(writer, record, error);
}

int evidence_write_phase(struct evidence_writer *writer, const char *name, struct error *error)
{
	struct json_object *record = record_new(writer, "phase");

	json_add_text(record, "name", name);
	return append(writer, record, error);
}

int evidence_write_snapshot(struct evidence_writer *writer,
			    const struct perf_evidence_snapshot *snapshot, struct error *error)
{
	struct json_object *record = record_new(writer, "snapshot");
	struct json_object *counters = json_object_new_object();

	json_add_count(record, "time_ns", snapshot->time_ns);
	json_add_count(record, "epoch", snapshot->epoch);
	if (snapshot->dropped)
		json_add_count(record, "dropped", snapshot->dropped);
	for (unsigned int id = 0; id < PERF_EVIDENCE_NR_COUNTERS; id++)
		if (snapshot_has(snapshot, id))
			json_add_count(counters, counter_table[id].name, snapshot->value[id]);
	json_add(record, "counters", counters);
	return append(writer, record, error);
}

int evidence_write_config(struct evidence_writer *writer, const struct perf_evidence_path *path,
			  struct error *error)
{
	struct json_object *record = record_new(writer, "config");

	json_add(record, "path", evidence_path_to_json(path));
	return append(writer, record, error);
}

int evidence_write_host(struct evidence_writer *writer, const struct host_facts *facts,
			struct error *error)
{
	struct json_object *record = record_new(writer, "host");

	host_facts_add_json(record, facts);
	return append(writer, record, error);
}

int evidence_write_end(struct evidence_writer *writer, int status, enum ending ending,
		       const char *problem, struct error *error)
{
	struct json_object *record = record_new(writer, "end");
	char checksum[9];

	json_add_count(record, "status", status);
	if (ending)
		json_add_text(record, "workload", ending == ENDING_EXITED ? "exited" : "stopped");
	if (problem)
		json_add_text(record, "problem", problem);
	json_add_count(record, "count", writer->records);
	json_add_text(record, "checksum", TEXT_SET(checksum, "%08x", writer->checksum));
	return append(writer, record, error);
}

int evidence_writer_close(struct evidence_writer *writer, struct error *error)
{
	/* Pipes and terminals cannot be synced, and need not be. */
	bool failed = fsync(writer->fd) && errno != EINVAL && errno != EROFS;
	int result = 0;

	if (close(writer->fd) || failed)
		result = error_set(error, "cannot save %s: %s", writer->name, strerror(errno));
	free(writer->name);
	free(writer);
	return result;
}
