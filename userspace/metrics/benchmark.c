// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/alloc.h"
#include "metrics/benchmark_format.h"

/* No link carries a petabyte a second, and sums of such rates stay finite. */
#define FASTEST_BYTES_PER_S 1e15

/* The first that is recognised is read. perf iostat comes with the output of what it ran. */
static const struct benchmark_format *const formats[] = {
	&benchmark_iostat,	&benchmark_fio_json,	&benchmark_fio_text,
	&benchmark_iperf3_json, &benchmark_iperf3_text, &benchmark_nvbandwidth,
	&benchmark_perftest,	&benchmark_dd,		&benchmark_column,
};

struct benchmark_reader {
	struct reported reported[ARRAY_SIZE(formats)];
	max_align_t state[ARRAY_SIZE(formats)][BENCHMARK_STATE_BYTES / sizeof(max_align_t)];
	struct json_tokener *tokener;
	bool in_json;
	uint64_t bytes;
};

struct benchmark_reader *benchmark_reader_new(void)
{
	struct benchmark_reader *reader = xcalloc(1, sizeof(*reader));

	reader->tokener = must_have(json_tokener_new());
	return reader;
}

void benchmark_reader_free(struct benchmark_reader *reader)
{
	json_tokener_free(reader->tokener);
	free(reader);
}

void reported_fault(struct reported *reported, const char *format, ...)
{
	va_list args;

	if (*reported->fault.text)
		return;
	va_start(args, format);
	vsnprintf(reported->fault.text, sizeof(reported->fault.text), format, args);
	va_end(args);
}

void reported_add(struct reported *reported, struct reported_rate rate)
{
	reported->recognised = true;
	rate.run = reported->run;
	if (!(rate.bytes_per_s >= 0 && rate.bytes_per_s < FASTEST_BYTES_PER_S))
		reported_fault(reported, "a rate is missing, or is out of range");
	else if (reported->count == BENCHMARK_MAX_FIGURES)
		reported_fault(reported, "it holds more rates than the limit of %d",
			       BENCHMARK_MAX_FIGURES);
	else
		reported->rate[reported->count++] = rate;
}

double member_number(struct json_object *object, const char *key)
{
	struct json_object *member = json_object_object_get(object, key);

	if (json_object_is_type(member, json_type_int) ||
	    json_object_is_type(member, json_type_double))
		return json_object_get_double(member);
	return NAN;
}

const char *member_text(struct json_object *object, const char *key)
{
	return json_object_get_string(json_object_object_get(object, key)) ?: "";
}

size_t array_length(struct json_object *array)
{
	return json_object_is_type(array, json_type_array) ? json_object_array_length(array) : 0;
}

/* Plain spaces only, and none at either end; nor the marks of a quotation. */
static char *trim(char *text)
{
	char *out = text;

	for (const char *in = text_make_plain(text); *in;) {
		size_t space = text_space_length(in);

		*out++ = space ? ' ' : *in;
		in += space ?: 1;
	}
	while (out > text && out[-1] == ' ')
		out--;
	*out = '\0';
	return text + strspn(text, " >");
}

static int take_json(struct benchmark_reader *reader, const char *text, struct error *error)
{
	while (*text && (reader->in_json || *text == '{')) {
		struct json_object *document =
			json_tokener_parse_ex(reader->tokener, text, (int)strlen(text));
		enum json_tokener_error status = json_tokener_get_error(reader->tokener);

		reader->in_json = status == json_tokener_continue;
		if (reader->in_json)
			return 0;
		if (status)
			return error_set(error, "its JSON is damaged: %s",
					 json_tokener_error_desc(status));
		for (size_t i = 0; i < ARRAY_SIZE(formats); i++)
			if (formats[i]->take_json)
				formats[i]->take_json(&reader->reported[i], reader->state[i],
						      document);
		json_object_put(document);
		text += json_tokener_get_parse_end(reader->tokener);
		json_tokener_reset(reader->tokener);
	}
	return 0;
}

int benchmark_reader_take(struct benchmark_reader *reader, struct line *line, struct error *error)
{
	const char *text = trim(line->text);

	reader->bytes += line->length + 1;
	if (reader->bytes > BENCHMARK_MAX_BYTES)
		return error_set(error, "the input is longer than the limit of %d MiB",
				 BENCHMARK_MAX_BYTES >> 20);
	if (reader->in_json || *text == '{')
		return take_json(reader, text, error);
	for (size_t i = 0; *text && i < ARRAY_SIZE(formats); i++)
		if (formats[i]->take_line)
			formats[i]->take_line(&reader->reported[i], reader->state[i], text);
	return 0;
}

int benchmark_reader_finish(struct benchmark_reader *reader, const struct benchmark_choice *choice,
			    struct benchmark *benchmark, struct error *error)
{
	const struct reported *first = NULL;

	memset(benchmark, 0, offsetof(struct benchmark, rate));
	if (reader->in_json)
		return error_set(error, "its JSON is cut short, so it holds no whole rate");
	for (size_t i = 0; i < ARRAY_SIZE(formats); i++) {
		struct reported *reported = &reader->reported[i];

		if (formats[i]->finish)
			formats[i]->finish(reported, reader->state[i]);
		if (!first && reported->recognised) {
			first = reported;
			benchmark->tool = formats[i]->tool;
		} else if (reported->count && formats[i] != &benchmark_column &&
			   first != reader->reported && strcmp(benchmark->tool, formats[i]->tool)) {
			return error_set(error, "it holds the output of both %s and %s; give one",
					 benchmark->tool, formats[i]->tool);
		}
	}
	if (!first)
		return error_set(
			error,
			"it holds no rate; give the output of fio, iperf3, dd, nvbandwidth, perftest or perf iostat, or one rate a line, such as 3.2 GB/s");
	if (*first->fault.text)
		return error_set(error, "%s", first->fault.text);
	if (!first->count)
		return error_set(error,
				 "this output of %s holds no closing rate; it may be cut short",
				 benchmark->tool);
	return reported_choose(first, choice, benchmark, error);
}

static int read_all(struct benchmark_reader *reader, struct lines *lines,
		    const struct benchmark_choice *choice, struct benchmark *benchmark,
		    struct error *error)
{
	struct line line;
	int status;

	while ((status = lines_next(lines, &line, error)) > 0)
		if (benchmark_reader_take(reader, &line, error))
			return error_prefix(error, "%s:%" PRIu64 ": ", lines_name(lines),
					    line.number);
	if (!status && benchmark_reader_finish(reader, choice, benchmark, error))
		return error_prefix(error, "%s: ", lines_name(lines));
	return status;
}

int benchmark_read(struct lines *lines, const struct benchmark_choice *choice,
		   struct benchmark *benchmark, struct error *error)
{
	struct benchmark_reader *reader = benchmark_reader_new();
	int status;

	memset(benchmark, 0, offsetof(struct benchmark, rate));
	status = read_all(reader, lines, choice, benchmark, error);
	benchmark_reader_free(reader);
	return status;
}

int benchmark_read_file(const char *file, const struct benchmark_choice *choice,
			struct benchmark *benchmark, struct error *error)
{
	struct lines *lines = lines_open(file, BENCHMARK_MAX_LINE, error);
	int status = lines ? benchmark_read(lines, choice, benchmark, error) : -1;

	lines_close(lines);
	return status;
}

int benchmark_read_argument(const char *text, const struct benchmark_choice *choice,
			    struct benchmark *benchmark, struct error *error)
{
	uint64_t rate;

	if (!strchr("0123456789. ", *text) || !strncmp(text, "./", 2) || !strncmp(text, "../", 3) ||
	    !access(text, F_OK))
		return benchmark_read_file(text, choice, benchmark, error);
	if (quantity_parse_rate(text, &rate, error))
		return error_prefix(error, "--measured is no file, and no rate: ");
	*benchmark = (struct benchmark){ .direction = choice->direction,
					 .count = 1,
					 .rate = { (double)rate } };
	return 0;
}

double benchmark_mean(const struct benchmark *benchmark)
{
	double sum = 0;

	for (size_t i = 0; i < benchmark->count; i++)
		sum += benchmark->rate[i];
	return sum / (double)benchmark->count;
}
