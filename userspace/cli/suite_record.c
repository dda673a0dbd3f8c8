// SPDX-License-Identifier: GPL-2.0-or-later
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sha2.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/suite_record.h"
#include "gate/contract_file.h"
#include "os/process.h"
#include "os/words.h"

/* Goes to the suite's folder. Returns the way back, for leave(), or -1. */
static int enter(const struct suite *suite, struct error *error)
{
	int back = open(".", O_PATH | O_CLOEXEC);

	if (back >= 0 && !chdir(suite->folder))
		return back;
	error_set(error, "cannot run commands in %.500s: %s", suite->folder, strerror(errno));
	if (back >= 0)
		close(back);
	return -1;
}

static int leave(int back, int failed, struct error *error)
{
	if (fchdir(back) && !failed)
		failed = error_set(error, "cannot return to the current folder: %s",
				   strerror(errno));
	close(back);
	return failed;
}

/* A point that is ready to be recorded. The job points into the rest. */
struct live_point {
	struct live live;
	struct contract contract;
	char *probe;
};

static int open_here(const struct point *point, const struct live_options *given, struct live *live,
		     struct error *error)
{
	const struct live_options options = { .device = point->device ?: given->device,
					      .duration_ps = point->duration_ps,
					      .period_ns = given->period_ns };

	if (point->probe && process_check_program(point->probe[0], error))
		return -1;
	return live_open(&options, point->command, live, error);
}

static int open_point(const struct suite *suite, const struct point *point,
		      const struct live_options *given, struct live_point *ready,
		      struct error *error)
{
	int back;

	if (contract_file_read(point->contract, &ready->contract, error))
		return -1;
	back = enter(suite, error);
	if (back < 0 || leave(back, open_here(point, given, &ready->live, error), error))
		return -1;
	ready->probe = point->probe ? words_quote(point->probe) : NULL;
	ready->live.job.probe = ready->probe;
	ready->live.job.contract_sha256 = ready->contract.sha256;
	return 0;
}

static int close_point(struct live_point *ready, int failed, struct error *error)
{
	free(ready->probe);
	return live_close(&ready->live, failed, error);
}

static void hash_text(SHA2_CTX *hash, const char *text)
{
	SHA256Update(hash, (const uint8_t *)text, strlen(text) + 1);
}

/* All that decides what a recording of the point would be, as far as we can see it. */
static void hash_point(SHA2_CTX *hash, const struct point *point, const struct live *live)
{
	char *command = words_quote(point->command), rest[256];

	hash_text(hash, point->stem);
	hash_text(hash, command);
	hash_text(hash, live->job.probe ?: "");
	hash_text(hash,
		  TEXT_SET(rest, "%s %s %llx %u %" PRIu64, live->job.contract_sha256,
			   address_format(live->device.address).text, live->device.info.build_id,
			   live->device.info.tags, point->duration_ps));
	free(command);
}

int suite_record_start(const struct suite *suite, const struct live_options *given,
		       struct suite_folder *folder, struct error *error)
{
	char fingerprint[SHA256_DIGEST_STRING_LENGTH];
	struct live_point ready;
	SHA2_CTX hash;

	SHA256Init(&hash);
	for (const struct point *point = suite->point; point < suite->point + suite->count;
	     point++) {
		if (!point->command)
			continue;
		if (open_point(suite, point, given, &ready, error))
			return suite_blame(suite, point, error);
		hash_point(&hash, point, &ready.live);
		close_point(&ready, 0, error);
	}
	return suite_folder_open(suite, given->output, SHA256End(&hash, fingerprint), folder,
				 error);
}

int suite_record_point(const struct suite *suite, const struct point *point,
		       const struct live_options *given, const struct suite_folder *folder,
		       const char *file, struct error *error)
{
	struct live_point ready;
	struct live *live = &ready.live;
	char partial[PATH_MAX];
	int back, failed = -1;

	if (open_point(suite, point, given, &ready, error))
		return -1;
	live->writer = evidence_writer_create(suite_folder_partial(folder, point, partial), error);
	back = live->writer ? enter(suite, error) : -1;
	if (back >= 0)
		failed = leave(back, live_record(live, error), error);
	if (close_point(&ready, failed, error))
		return -1;
	if (live->result.interrupted)
		return error_set(
			error,
			"interrupted; what was recorded is kept in %.500s, and the same command resumes",
			folder->name);
	return suite_folder_keep(partial, file, error);
}
