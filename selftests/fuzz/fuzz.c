// SPDX-License-Identifier: GPL-2.0-or-later
#include <locale.h>
#include <sys/mman.h>
#include <unistd.h>

#include "fuzz.h"
#include "gate/verdict_formats.h"
#include "print/text.h"

#define SOME_DAY 20260601

const char *fuzz_file(const void *data, size_t size)
{
	static char name[32];
	static int fd;

	if (!fd)
		fd = memfd_create("input", 0);
	if (ftruncate(fd, 0) || pwrite(fd, data, size, 0) != (ssize_t)size)
		abort();
	return TEXT_SET(name, "/proc/self/fd/%d", fd);
}

bool fuzz_accepted(int status, struct error *error)
{
	assert(!status || *error->text);
	*error->text = '\0';
	return !status;
}

FILE *fuzz_sink(void)
{
	static FILE *sink;

	if (!sink)
		sink = fopen("/dev/null", "we");
	return sink;
}

static void check_json(const char *text)
{
	struct json_tokener *tokener = json_tokener_new();
	struct json_object *object;

	json_tokener_set_flags(tokener, JSON_TOKENER_STRICT | JSON_TOKENER_VALIDATE_UTF8);
	object = json_tokener_parse_ex(tokener, text, -1);
	assert(object);
	json_object_put(object);
	json_tokener_free(tokener);
}

void fuzz_print_json(struct json_object *object)
{
	check_json(json_object_to_json_string(object));
	json_object_put(object);
}

void fuzz_print_document(struct document *document)
{
	setlocale(LC_CTYPE, "C.UTF-8");
	text_print(fuzz_sink(), document);
	document_release(document);
}

void fuzz_judge(const struct contract *contract, const struct recording *recording,
		const struct sweep *sweep)
{
	static struct verdict verdict;
	size_t length;
	char *json;
	FILE *out = open_memstream(&json, &length);

	verdict_reach(contract, recording, (struct judging){ .sweep = sweep, .date = SOME_DAY },
		      &verdict);
	assert(!recording->problems.count || verdict.outcome == OUTCOME_FAIL);
	/* The tool asks for the second locale, and has the first where that is missing. */
	setlocale(LC_CTYPE, "C");
	verdict_print_text(fuzz_sink(), &verdict, false);
	setlocale(LC_CTYPE, "C.UTF-8");
	verdict_print_text(fuzz_sink(), &verdict, true);
	verdict_print_html(fuzz_sink(), &verdict);
	verdict_print_markdown(fuzz_sink(), &verdict);
	verdict_print_junit(fuzz_sink(), &verdict);
	verdict_print_json(out, &verdict);
	fclose(out);
	check_json(json);
	free(json);
}
