/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The contents of each type of evidence record, once it is known to be in its place. */
#ifndef EVIDENCE_RECORDS_H
#define EVIDENCE_RECORDS_H

#include "evidence/format.h"
#include "measure/recording.h"

/* Checks format and version, and fills in the recording's facts and path. */
int evidence_take_header(struct json_object *record, struct recording *recording,
			 struct error *error);
/* Takes a phase, snapshot, config or host record, and passes over any other @type. */
int evidence_take_record(struct json_object *record, const char *type, struct recording *recording,
			 struct error *error);
/* @count and @checksum are of the records that came before it. */
int evidence_take_end(struct json_object *record, uint64_t count, uint32_t checksum,
		      struct recording *recording, struct error *error);

#endif /* EVIDENCE_RECORDS_H */
