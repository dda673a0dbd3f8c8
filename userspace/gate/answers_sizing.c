// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>
#include <math.h>

#include "gate/answers.h"
#include "gate/checklist.h"
#include "measure/thresholds.h"

static enum answer_source say_faults(const struct notes *faults, char *answer)
{
	char joined[ANSWER_BYTES];

	SAY(answer, "no: %s", notes_join(faults, joined, sizeof(joined)));
	return SOURCE_MEASURED;
}

enum answer_source answer_declared_workload(const struct verdict *verdict, char *answer)
{
	const struct contract *contract = verdict->run.contract;

	transfer_mix_format(&contract->transfers, answer, ANSWER_BYTES);
	SAY(answer, "; reads are %s of the bytes; %" PRIu64 " transfers at once",
	    format_percent(contract->read_share).text, contract->concurrency);
	return SOURCE_DECLARED;
}

enum answer_source answer_workload_used(const struct verdict *verdict, char *answer)
{
	const struct run *run = &verdict->run;
	const struct measurement *m = &run->seen.measurement;

	if (run->workload.faults.count)
		return say_faults(&run->workload.faults, answer);
	if (run->workload.unchecked) {
		SAY(answer, "%s", run->workload.unchecked);
		return SOURCE_MISSING;
	}
	SAY(answer, "yes: the sizes agree");
	if (run->workload.cut_further)
		SAY(answer, " if transfers are unaligned, or untapped descriptors are among them");
	if (m->reads.request_bytes > 0)
		SAY(answer, ", reads averaged %s", format_size(m->reads.request_bytes).text);
	if (m->writes.request_bytes > 0)
		SAY(answer, ", writes averaged %s", format_size(m->writes.request_bytes).text);
	if (isnan(m->read_share))
		SAY(answer, "; that there were no writes is declared, as they are not tapped");
	else
		SAY(answer, ", and reads were %s of the bytes", format_percent(m->read_share).text);
	SAY(answer,
	    "; concurrency was no higher than declared, and that it was no lower is declared");
	return SOURCE_MEASURED;
}

enum answer_source answer_steady(const struct verdict *verdict, char *answer)
{
	const struct observation *seen = &verdict->run.seen;
	const struct steadiness *steadiness = &seen->steadiness;
	char why[NOTE_BYTES];

	if (observation_unsteady(seen, why, sizeof(why)))
		SAY(answer, "no: %s; ", why);
	else
		SAY(answer, steadiness->lowest_share < DIP_SHARE ? "on the whole: " : "yes: ");
	SAY(answer, "%" PRIu64 " windows over %s, the slowest at %s of the usual rate",
	    steadiness->windows, format_time(seen->measurement.seconds).text,
	    format_percent(steadiness->lowest_share).text);
	SAY(answer, "; the rate moved %s between the halves",
	    format_percent(run_rate(&verdict->run)->drift).text);
	return SOURCE_MEASURED;
}

static struct formatted format_setting(unsigned int bytes)
{
	return format_size(bytes ? bytes : NAN);
}

enum answer_source answer_deployed(const struct verdict *verdict, char *answer)
{
	const struct run *run = &verdict->run;
	const struct measurement *m = &run->seen.measurement;
	const struct hop *device = run_device(run);
	bool reads = run->derivation.tags.applies;

	if (reads && isnan(m->unloaded_s)) {
		SAY(answer, "the unloaded round trip is unknown");
		if (!isnan(m->round_trip.samples))
			SAY(answer, ", with %.0f of the %d samples needed", m->round_trip.samples,
			    UNLOADED_SAMPLES);
		SAY(answer, "; %s", checklist_probe_advice(run));
		return SOURCE_MISSING;
	}
	SAY(answer, "rate %s", format_rate(run_rate(run)->mean).text);
	if (reads)
		SAY(answer, "; round trip %s unloaded (%.0f samples), %s loaded",
		    format_time(m->unloaded_s).text, m->round_trip.samples,
		    format_time(m->loaded_s).text);
	SAY(answer, "; MPS %s, MRRS %s; link %s", format_setting(device->mps_bytes).text,
	    format_setting(device->mrrs_bytes).text,
	    device->type == HOP_INTEGRATED ? "none" : link_format(device->link).text);
	if (isnan(run_rate(run)->mean) || !device->mps_bytes ||
	    (!m->link.hop && device->type != HOP_INTEGRATED))
		return SOURCE_MISSING;
	return SOURCE_MEASURED;
}

static const char *yes_or_no(enum tristate state)
{
	static const char *const words[] = { "unknown", "no", "yes" };

	return words[state];
}

static struct formatted format_required(uint64_t count)
{
	return format_number(known(count));
}

static struct formatted format_available(double count)
{
	const struct formatted unlimited = { "unlimited" };

	return isinf(count) ? unlimited : format_number(count);
}

static enum answer_source say_no_reads(char *answer)
{
	SAY(answer, "the workload has no reads, and writes take no tags");
	return SOURCE_NOT_APPLICABLE;
}

enum answer_source answer_derivation(const struct verdict *verdict, char *answer)
{
	const struct derivation *derivation = &verdict->run.derivation;
	const struct sizing *terms = &derivation->tag_terms;
	const struct need *tags = &derivation->tags;

	if (!tags->applies)
		return say_no_reads(answer);
	SAY(answer, "%s: ", yes_or_no(tags->covered));
	if (!tags->required)
		SAY(answer, tags->covered ? "the pool suffices even at the loaded round trip" :
					    "the round trip or the request size is unknown");
	else
		SAY(answer, "%s x %s / %s needs %" PRIu64 " tags (%s at MPS); %s usable, margin %s",
		    format_rate((double)terms->rate_bytes_per_s).text,
		    format_time((double)terms->time_ps / PS_PER_SECOND).text,
		    format_size(terms->request_bytes).text, tags->required,
		    format_required(derivation->tags_at_mps).text,
		    format_number(tags->available).text,
		    format_percent(derivation->tag_margin).text);
	return tags->covered ? SOURCE_MEASURED : SOURCE_MISSING;
}

enum answer_source answer_occupancy(const struct verdict *verdict, char *answer)
{
	const struct measurement *m = &verdict->run.seen.measurement;

	SAY(answer, "mean %s and peak %s, of %s usable tags", format_number(m->occupancy_mean).text,
	    format_number(m->occupancy_peak).text, format_number(m->usable_tags).text);
	return SOURCE_MEASURED;
}

enum answer_source answer_margin(const struct verdict *verdict, char *answer)
{
	const struct derivation *derivation = &verdict->run.derivation;
	const struct need *tags = &derivation->tags;

	if (tags->applies && !tags->at_half_size && tags->covered_at_half_size)
		SAY(answer, "tags: yes, even at the loaded round trip");
	else if (tags->applies)
		SAY(answer, "tags: %s, %s needed and %s usable",
		    yes_or_no(tags->covered_at_half_size), format_required(tags->at_half_size).text,
		    format_number(tags->available).text);
	for (enum credit credit = 0; credit < CREDIT_COUNT; credit++) {
		const struct need *need = &derivation->credits[credit];

		if (need->applies && need->at_half_size && need->covered_at_half_size)
			SAY(answer, "%s%s credits: %s, %" PRIu64 " needed and %s %s",
			    *answer ? "; " : "", credit_name(credit),
			    yes_or_no(need->covered_at_half_size), need->at_half_size,
			    format_available(need->available).text,
			    need->is_declared ? "declared" : "advertised");
	}
	if (!*answer) {
		SAY(answer, "the workload takes no tags, and the credits are not known");
		return SOURCE_NOT_APPLICABLE;
	}
	return tags->applies && !tags->covered_at_half_size ? SOURCE_MISSING : SOURCE_MEASURED;
}

enum answer_source answer_credits(const struct verdict *verdict, char *answer)
{
	const struct run *run = &verdict->run;
	const struct need *headers = &run->derivation.credits[CREDIT_PH];
	const struct need *data = &run->derivation.credits[CREDIT_PD];
	uint64_t return_ps = run->contract->design.credit_return_ps;

	if (!headers->applies) {
		SAY(answer, "the workload has no writes");
		return SOURCE_NOT_APPLICABLE;
	}
	if (!headers->required) {
		SAY(answer,
		    return_ps ? "no write was measured" : "[design] gives no credit_return");
		return SOURCE_MISSING;
	}
	SAY(answer, "%s x %s / %s needs %" PRIu64 " header and %" PRIu64 " data credits",
	    format_rate((double)contract_write_rate(run->contract)).text,
	    format_time((double)return_ps / PS_PER_SECOND).text,
	    format_size(run->derivation.write_tlp_bytes).text, headers->required, data->required);
	if (!headers->covered || !data->covered) {
		SAY(answer,
		    "; connect the credits tap, or give ph_credits and pd_credits in [design]");
		return SOURCE_MISSING;
	}
	SAY(answer, "; %s: %s and %s", headers->is_declared ? "declared" : "advertised",
	    format_available(headers->available).text, format_available(data->available).text);
	return headers->is_declared ? SOURCE_DECLARED : SOURCE_MEASURED;
}

enum answer_source answer_basis(const struct verdict *verdict, char *answer)
{
	SAY(answer,
	    verdict->run.contract->basis == BASIS_USEFUL ?
		    "useful: payload bytes a second, less descriptor and status bytes" :
		    "payload: payload bytes a second, descriptor and status bytes included");
	return SOURCE_DECLARED;
}

enum answer_source answer_useful_work(const struct verdict *verdict, char *answer)
{
	const struct efficiency *useful = &verdict->efficiency[EFFICIENCY_USEFUL_WORK];

	if (isnan(useful->value)) {
		SAY(answer, "descriptor and status bytes are not tapped");
		return SOURCE_MISSING;
	}
	SAY(answer, "%.3f: %.0f application bytes of %.0f", useful->value, useful->numerator_bytes,
	    useful->denominator_bytes);
	return SOURCE_MEASURED;
}

enum answer_source answer_exclusions(const struct verdict *verdict, char *answer)
{
	const struct link_use *link = &verdict->run.seen.measurement.link;
	double replayed = link->down.replayed + link->up.replayed;

	if (verdict->run.seen.recording->facts.inferred & PERF_EVIDENCE_FLAG_FAILURES_UNSEEN) {
		SAY(answer,
		    "the taps cannot see a read fail, so the rate may count failed reads; use a bus monitor");
		return SOURCE_MISSING;
	}
	SAY(answer, "yes: the rate counts each payload byte once, above the link layer");
	if (isnan(replayed))
		SAY(answer, "; replays are not tapped");
	else
		SAY(answer, "; %.0f replayed bytes are counted apart", replayed);
	return SOURCE_MEASURED;
}
