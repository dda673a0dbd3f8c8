/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Writes evidence: one JSON record a line, only ever appended. Each record goes
 * out whole before the call returns, so what was recorded survives a crash.
 * Documentation/formats/evidence.rst describes the format.
 */
#ifndef EVIDENCE_WRITER_H
#define EVIDENCE_WRITER_H

#include "base/error.h"
#include "measure/recording.h"
#include "perf_evidence.h"

struct evidence_header {
	const struct perf_evidence_info *info;
	const struct perf_evidence_path *path;
	/* Each of these may be NULL. */
	const char *kernel;
	const char *command;
	const char *contract_sha256;
	const char *load; /* the step of a sweep that this recording is */
};

struct evidence_writer;

/* Creates @file, which must not exist; "-" is standard output. NULL on failure. */
struct evidence_writer *evidence_writer_create(const char *file, struct error *error);
/* Writes to a duplicate of @fd, called @name in messages. */
struct evidence_writer *evidence_writer_attach(int fd, const char *name, struct error *error);

/* Starts a recording. A sweep holds several, one after another. */
int evidence_write_header(struct evidence_writer *writer, const struct evidence_header *header,
			  struct error *error);
/* @name is "probe" or "run". */
int evidence_write_phase(struct evidence_writer *writer, const char *name, struct error *error);
int evidence_write_snapshot(struct evidence_writer *writer,
			    const struct perf_evidence_snapshot *snapshot, struct error *error);
int evidence_write_config(struct evidence_writer *writer, const struct perf_evidence_path *path,
			  struct error *error);
int evidence_write_host(struct evidence_writer *writer, const struct host_facts *facts,
			struct error *error);
/* @status is the workload's exit status. @problem, if not NULL, says why the run is void. */
int evidence_write_end(struct evidence_writer *writer, int status, enum ending ending,
		       const char *problem, struct error *error);

/* Flushes to disk and frees @writer, even if it fails. */
int evidence_writer_close(struct evidence_writer *writer, struct error *error);

#endif /* EVIDENCE_WRITER_H */
