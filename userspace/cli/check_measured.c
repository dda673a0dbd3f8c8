// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>
#include <string.h>

#include "cli/check_measured.h"
#include "cli/selection.h"
#include "gate/contract_file.h"
#include "host/host_watch.h"
#include "inspect/diagnosis.h"
#include "os/output_file.h"

struct measured_input {
	struct contract contract;
	struct benchmark_choice choice;
	struct benchmark all, next;
	struct inspection inspection;
	struct host_facts host;
	struct diagnosis diagnosis;
	struct recording recording;
	struct path_evidence path;
};

static enum dma_direction declared_direction(const struct contract *contract)
{
	if (contract->any_direction)
		return DIRECTION_UNKNOWN;
	if (contract->read_share == 1)
		return DIRECTION_READ;
	return contract->read_share > 0 ? DIRECTION_BOTH : DIRECTION_WRITE;
}

/* The options choose only where the contract is silent. */
static int choose(const struct contract *contract, const struct measured_sources *sources,
		  struct benchmark_choice *choice, struct error *error)
{
	enum dma_direction declared = declared_direction(contract);
	uint64_t size = contract->transfers.count == 1 ? contract->transfers.bytes[0] : 0;

	choice->direction = declared;
	choice->transfer_bytes = size ?: sources->transfer_bytes;
	if (sources->direction && direction_parse(sources->direction, &choice->direction, error))
		return error_prefix(error, "--direction: ");
	if (declared && choice->direction != declared)
		return error_set(
			error, "--direction differs from the contract's read_share; leave it out");
	if (sources->transfer_bytes && sources->transfer_bytes != choice->transfer_bytes)
		return error_set(
			error,
			"--transfer differs from the contract's transfer_sizes; leave it out");
	return 0;
}

static int add_figures(struct benchmark *all, const struct benchmark *next, struct error *error)
{
	if (!all->count) {
		*all = *next;
		return 0;
	}
	if (all->direction && next->direction && all->direction != next->direction)
		return error_set(
			error,
			"its direction is %s, and that of the figures before it %s; check each by itself",
			direction_name(next->direction), direction_name(all->direction));
	if (all->transfer_bytes && next->transfer_bytes &&
	    all->transfer_bytes != next->transfer_bytes)
		return error_set(error,
				 "its transfers are of %" PRIu64
				 " B, and those before it of %" PRIu64 " B; check each by itself",
				 next->transfer_bytes, all->transfer_bytes);
	if (all->count + next->count > BENCHMARK_MAX_FIGURES)
		return error_set(error, "with it there are over %d figures; give fewer",
				 BENCHMARK_MAX_FIGURES);
	memcpy(all->rate + all->count, next->rate, next->count * sizeof(*next->rate));
	all->count += next->count;
	all->is_fastest |= next->is_fastest;
	all->direction = all->direction ?: next->direction;
	all->transfer_bytes = all->transfer_bytes ?: next->transfer_bytes;
	return 0;
}

static int read_figures(const struct words *files, struct measured_input *input,
			struct error *error)
{
	for (unsigned int i = 0; i < files->count; i++) {
		const char *file = files->word[i];

		if (benchmark_read_argument(file, &input->choice, &input->next, error))
			return -1;
		for (unsigned int j = 0; j < i && input->next.tool; j++)
			if (output_file_is_same(file, files->word[j]))
				return error_set(
					error,
					"%.200s is given twice, and would count as two runs; give it once",
					file);
		if (add_figures(&input->all, &input->next, error))
			return error_prefix(error, "%.200s: ", file);
	}
	if (!input->all.transfer_bytes)
		input->all.transfer_bytes = input->choice.transfer_bytes;
	return 0;
}

static bool blames_link(const struct explanation *cause)
{
	return cause->odds == ODDS_LEADS && strcmp(cause->id, "not_the_link");
}

static void diagnose(struct measured_input *input)
{
	struct diagnosis *diagnosis = &input->diagnosis;
	struct path_evidence *path = &input->path;

	diagnosis->inspection = &input->inspection;
	diagnosis->benchmark = &input->all;
	diagnosis_make(diagnosis);
	input->recording.path = input->inspection.path;
	if (input->inspection.tightest)
		path->link = input->inspection.tightest->now;
	if (diagnosis->above_ceiling)
		TEXT_SET(path->impossible,
			 "%s is above the ceiling of %s, so something else was measured; %s",
			 format_rate(diagnosis->rate).text, format_rate(diagnosis->ceiling).text,
			 diagnosis->cause->experiment);
	/* A link that is busy may hold the rate back, but only one that is full surely does. */
	else if (diagnosis->use >= DIAGNOSIS_FULL && blames_link(diagnosis->cause))
		TEXT_SET(path->link_is_limit, "the rate takes %s of the %s link",
			 format_percent(diagnosis->use).text, link_format(path->link).text);
	for (unsigned int i = 0; i < diagnosis->count && i < SUSPECTS_MAX; i++) {
		struct suspect *suspect = &path->suspects.item[path->suspects.count++];

		suspect->id = diagnosis->cause[i].id;
		TEXT_SET(suspect->evidence, "%s", diagnosis->cause[i].evidence);
		TEXT_SET(suspect->experiment, "%s", diagnosis->cause[i].experiment);
	}
}

/* The runs are over, so only the settings are known, and nothing of their errors. */
static void look_at_host(struct measured_input *input)
{
	struct host_watch *watch =
		host_watch_start(HOST_SYSFS, input->inspection.device->hop.address);

	host_watch_facts(watch, &input->host);
	host_watch_free(watch);
	input->host.counts_errors = false;
	input->host.link_errors = 0;
	input->diagnosis.host = &input->host;
}

static int read_with_device(const struct measured_sources *sources, struct measured_input *input,
			    struct error *error)
{
	struct selection selection;
	int failed = selection_inspect_one(sources->device, sources->lspci, &selection,
					   &input->inspection, error);

	if (!failed) {
		const struct function *device = input->inspection.device;
		const struct function *root = function_root_port(device);

		input->choice.device = device->has_address ? &device->hop.address : NULL;
		input->choice.root_port = root ? &root->hop.address : NULL;
		failed = read_figures(sources->files, input, error);
	}
	if (!failed && !sources->lspci)
		look_at_host(input);
	if (!failed)
		diagnose(input);
	selection_release(&selection);
	return failed;
}

int check_measured(const char *contract_file, const struct measured_sources *sources,
		   struct judging judging, struct verdict *verdict, struct error *error)
{
	static struct measured_input input;
	bool has_device = sources->device || sources->lspci;

	memset(&input, 0, sizeof(input));
	if (contract_file_read_no_block(contract_file, &input.contract, error) ||
	    choose(&input.contract, sources, &input.choice, error))
		return -1;
	if (has_device ? read_with_device(sources, &input, error) :
			 read_figures(sources->files, &input, error))
		return -1;
	judging.benchmark = &input.all;
	judging.path = has_device ? &input.path : NULL;
	verdict_reach(&input.contract, &input.recording, judging, verdict);
	return 0;
}
