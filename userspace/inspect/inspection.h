/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What config space alone says of one function's throughput. */
#ifndef INSPECT_INSPECTION_H
#define INSPECT_INSPECTION_H

#include "base/notes.h"
#include "pcie/ceiling.h"
#include "pcie/inventory.h"

#define INSPECTION_MAX_REMARKS (5 * PERF_EVIDENCE_MAX_HOPS)
#define CEILING_SMALLEST_BYTES 64
#define CEILING_LARGEST_BYTES 4096
#define DEFAULT_MRRS_BYTES 512
/* Tags that fill the link up to this round trip are enough, even across sockets and switches. */
#define LONG_ROUND_TRIP_S 0.000002
/* Every function may use this many, and many engines have no more, whatever their tag space. */
#define LEAST_TAGS 32

/* A link and its two ends. One of them may be NULL. */
struct inspected_link {
	const struct function *lower, *upper;
	struct link now;
	struct link best; /* that both ends could do; unknown unless both are known */
	enum link_kind kind;
	enum tristate aspm;
	bool is_logged; /* the kernel's figure for the whole path stands in for it */
};

struct remark {
	const char *id;
	const struct function *at;
	const struct inspected_link *link; /* that it slows, or NULL */
	double loss; /* the share of throughput that it costs, or NAN */
	char text[NOTE_BYTES];
};

struct remarks {
	unsigned int count;
	struct remark item[INSPECTION_MAX_REMARKS];
};

struct inspection {
	const struct function *device;
	unsigned int hop_count;
	const struct function *hop[PERF_EVIDENCE_MAX_HOPS]; /* the device, then upward */
	struct path path; /* their registers */
	bool reaches_root;
	unsigned int link_count;
	struct inspected_link link[PERF_EVIDENCE_MAX_HOPS];
	const struct inspected_link *tightest; /* of the real ones that are known, or NULL */
	struct ceiling_terms terms; /* on that link */
	struct ceiling_terms bound; /* likewise, with sizes that are unknown at their largest */
	struct remarks findings; /* what can cost this device throughput */
	struct remarks notes; /* what is not known and why, and what else is worth knowing */
};

/* @device belongs to a connected inventory, which must outlive @inspection. */
void inspection_make(const struct function *device, struct inspection *inspection);
/* The end by which a link goes: the lower, if it is known. */
const struct function *inspected_link_end(const struct inspected_link *link);
/* Whether the device is a port with nothing below it, or shows no lanes. */
bool inspection_link_is_down(const struct inspection *inspection);
/* The slowest tunnel on the path, or NULL. */
const struct inspected_link *inspection_tunnel(const struct inspection *inspection);
/* About what @tunnel carries each way, in bytes a second; NAN for NULL. */
double tunnel_rate(const struct inspected_link *tunnel);
/* The first finding with this id, or NULL. The second takes a note, failing that. */
const struct remark *inspection_finding(const struct inspection *inspection, const char *id);
const struct remark *inspection_remark(const struct inspection *inspection, const char *id);

/* The parts of inspection_make(). The text is cut to fit. */
struct remark *remark_add(struct remarks *remarks, const char *id, const struct function *at,
			  double loss, const char *format, ...) __printf(5, 6);
void inspection_judge_links(struct inspection *inspection);
void inspection_judge_requests(struct inspection *inspection);
void inspection_note_gaps(struct inspection *inspection);

#endif /* INSPECT_INSPECTION_H */
