// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>
#include <string.h>

#include "base/alloc.h"
#include "evidence/json_shape.h"
#include "evidence/reader.h"
#include "evidence/records.h"

#define PROGRESS_RECORDS 4096
/* How far to look for a record that is not in its place, before calling it missing. */
#define SEARCH_RECORDS 100000

struct reader {
	const struct evidence_source *source;
	struct json_tokener *tokener;
	struct line line;
	struct json_object *record; /* parsed from that line */
	const char *type; /* of that record */
	struct json_shape shape; /* likewise */
};

/* Parses the line in hand. Returns 1, or -1 if it is not a record. */
static int parse(struct reader *reader, struct error *error)
{
	const struct line *line = &reader->line;
	const char *fault = "is not a JSON record";

	if (json_shape_refill(&reader->shape, line->text))
		return 1;
	json_object_put(reader->record);
	json_tokener_reset(reader->tokener);
	reader->record = json_tokener_parse_ex(reader->tokener, line->text, (int)line->length);
	reader->type = evidence_get_string(reader->record, "type");
	if (reader->type && json_tokener_get_parse_end(reader->tokener) == line->length) {
		json_shape_learn(&reader->shape, reader->record, line->text);
		return 1;
	}
	if (json_tokener_get_error(reader->tokener) == json_tokener_error_depth)
		fault = "is nested too deeply";
	else if (!line->ended && json_tokener_get_error(reader->tokener) == json_tokener_continue)
		fault = "is cut short";
	return error_set(error, "line %" PRIu64 " %s", line->number, fault);
}

/* Moves to the next record. Returns 1, 0 at the end, or -1 if a line is not one. */
static int advance(struct reader *reader, struct error *error)
{
	struct line *line = &reader->line;

	do {
		int status = lines_next(reader->source->lines, line, error);

		if (status <= 0)
			return status;
		while (line->length && strchr(" \t", line->text[line->length - 1]))
			line->text[--line->length] = '\0';
	} while (!line->length);
	return parse(reader, error);
}

static void note_damage(struct recording *recording, struct error *damage)
{
	error_prefix(damage, "the evidence is corrupted: ");
	TEXT_ADD(damage->text, "; use an intact copy, or record again");
	/* Damage explains any other problem, so it takes their place. */
	recording->problems.count = 0;
	recording->untrusted = false;
	recording_distrust(recording, damage->text);
}

/* The record in hand is @found where @expected is due. */
static int diagnose_order(struct reader *reader, uint64_t expected, uint64_t found,
			  struct error *damage)
{
	const char *fault = "a line is repeated or out of order";
	uint64_t line = reader->line.number, number = found;

	for (int i = 0; number > expected && i < SEARCH_RECORDS; i++)
		if (advance(reader, damage) <= 0 || !strcmp(reader->type, "header") ||
		    evidence_get_number(reader->record, "number", UINT64_MAX, &number, damage)) {
			number = found;
			break;
		}
	if (number > expected)
		fault = "a line is missing";
	else if (found > expected)
		fault = "lines are reordered";
	return error_set(damage,
			 "%s: line %" PRIu64 " holds record %" PRIu64 " where %" PRIu64 " is due",
			 fault, line, found, expected);
}

/* Takes the record in hand, which follows @count others. Returns 1 if it is the end. */
static int take(struct reader *reader, uint64_t count, uint32_t checksum,
		struct recording *recording, struct error *damage)
{
	bool end = !strcmp(reader->type, "end");
	uint64_t number;

	if (!evidence_get_number(reader->record, "number", UINT64_MAX, &number, damage)) {
		if (number != count)
			return diagnose_order(reader, count, number, damage);
		if (end ? !evidence_take_end(reader->record, count, checksum, recording, damage) :
			  !evidence_take_record(reader->record, reader->type, recording, damage))
			return end;
	}
	return error_prefix(damage, "at line %" PRIu64 ", ", reader->line.number);
}

static void note_cut(const struct reader *reader, struct recording *recording)
{
	notes_add(&recording->problems,
		  "the evidence is cut short: it stops at line %" PRIu64 " after %" PRIu64
		  " snapshots of the run, with no end record; record it again to the end",
		  reader->line.number, recording->snapshots);
}

/* Reads what follows the header in hand. Returns whether another header comes after it. */
static bool read_body(struct reader *reader, struct recording *recording)
{
	uint32_t checksum = 0;
	struct error damage;
	int status = 0;

	for (uint64_t count = 1; !status; count++) {
		checksum = evidence_checksum(checksum, reader->line.text, reader->line.length);
		status = advance(reader, &damage);
		if (!status || (status < 0 && !reader->line.ended) ||
		    (status > 0 && !strcmp(reader->type, "header"))) {
			note_cut(reader, recording);
			return status > 0;
		}
		if (status > 0)
			status = take(reader, count, checksum, recording, &damage);
		if (reader->source->progress && count % PROGRESS_RECORDS == 0)
			reader->source->progress(lines_progress(reader->source->lines), count);
	}
	if (status > 0)
		status = advance(reader, &damage);
	if (status > 0 && !strcmp(reader->type, "header"))
		return true;
	if (status > 0)
		error_set(&damage, "line %" PRIu64 " comes after the end", reader->line.number);
	if (status)
		note_damage(recording, &damage);
	return false;
}

/* Reads from the header in hand; @earlier, if given, lends its probe. */
static struct recording *read_recording(struct reader *reader, const struct recording *earlier,
					bool *more, struct error *error)
{
	struct recording *recording = recording_new(reader->source->range);

	if (evidence_take_header(reader->record, recording, error)) {
		error_prefix(error, "%s:%" PRIu64 ": ", lines_name(reader->source->lines),
			     reader->line.number);
		free(recording);
		return NULL;
	}
	*more = read_body(reader, recording);
	recording_finish(recording);
	if (earlier && !recording->probe_start.intervals) {
		recording->probe_start = earlier->probe_start;
		recording->probe = earlier->probe;
	}
	return recording;
}

static int find_header(struct reader *reader, struct error *error)
{
	const char *name = lines_name(reader->source->lines);
	int status;

	reader->tokener = must_have(json_tokener_new_ex(EVIDENCE_MAX_DEPTH));
	status = advance(reader, error);
	if (status > 0 && !strcmp(reader->type, "header"))
		return 0;
	if (!status)
		error_set(error, "it is empty");
	else if (status > 0)
		error_set(error, "its header is missing, or is not the first line");
	TEXT_ADD(error->text, "; `pcie-gate record` makes evidence");
	return error_prefix(error, "%s cannot be read as evidence: ", name);
}

static void reader_release(struct reader *reader)
{
	json_object_put(reader->record);
	json_tokener_free(reader->tokener);
}

struct recording *evidence_read(const struct evidence_source *source, struct error *error)
{
	struct reader reader = { .source = source };
	struct recording *recording = NULL;
	bool more = false;

	if (!find_header(&reader, error))
		recording = read_recording(&reader, NULL, &more, error);
	if (more)
		recording_distrust(recording,
				   "the file holds several recordings; give a sweep with --sweep");
	reader_release(&reader);
	return recording;
}

struct recording *evidence_read_file(const char *file, struct error *error)
{
	struct evidence_source source = { .lines = lines_open(file, EVIDENCE_MAX_LINE, error) };
	struct recording *recording = source.lines ? evidence_read(&source, error) : NULL;

	lines_close(source.lines);
	return recording;
}

struct recording *evidence_read_each(const struct evidence_source *source, evidence_each_fn *each,
				     void *context, struct error *error)
{
	struct reader reader = { .source = source };
	struct recording *recording = NULL;
	bool more = !find_header(&reader, error);

	while (more) {
		struct recording *earlier = recording;

		recording = read_recording(&reader, earlier, &more, error);
		free(earlier);
		if (!recording)
			break;
		more &= each(recording, context);
	}
	reader_release(&reader);
	return recording;
}
