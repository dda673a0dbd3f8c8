// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "gate/verdict_sections.h"
#include "measure/thresholds.h"

/* @factor is the deployed term over the declared one. It differs by what attribution heeds. */
static void describe_term(struct document *document, const char *name, const struct cause *cause,
			  double factor)
{
	if (!*cause->declared && !*cause->deployed)
		return;
	document_cell(document, "%s", name);
	document_cell(document, "%s", *cause->declared ? cause->declared : "none");
	document_cell(document, "%s", *cause->deployed ? cause->deployed : "unknown");
	if (factor > TERM_WORSE || factor * TERM_WORSE < 1)
		document_mark(document, MARK_DIFFERS);
}

void verdict_describe_terms(struct document *document, const struct verdict *verdict)
{
	const struct design *design = &verdict->run.contract->design;
	const struct measurement *m = &verdict->run.seen.measurement;
	const struct direction *main = m->reads.request_bytes > 0 ? &m->reads : &m->writes;
	const struct cause *causes = verdict->causes;
	double tags = known(design->tags);

	if (!verdict->run.seen.measured)
		return;
	document_table(document, "term|declared|deployed");
	describe_term(document, "request size", &causes[LIMIT_REQUEST_SIZE],
		      main->request_bytes / known(design->payload_bytes));
	describe_term(document, "round trip", &causes[LIMIT_ROUND_TRIP],
		      m->unloaded_s * PS_PER_SECOND / known(design->round_trip_ps));
	describe_term(document, "tag pool", &causes[LIMIT_TAG_POOL], m->pool_tags / tags);
	if (m->tag_space < m->pool_tags && m->tag_space < tags)
		describe_term(document, "tag space", &causes[LIMIT_TAG_LIMIT], m->tag_space / tags);
	describe_term(document, "link", &causes[LIMIT_LINK],
		      m->link.hop ? link_capacity(m->link.hop->link) / link_capacity(design->link) :
				    NAN);
}
