// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <stdlib.h>

#include "cli/options.h"
#include "cli/predict.h"
#include "evidence/reader.h"
#include "predict/report.h"

struct request {
	const char *intensity, *bandwidth, *evidence, *peak, *boundary;
};

static int measure_bandwidth(const char *file, struct roofline *roofline, struct error *error)
{
	struct recording *recording = evidence_read_file(file, error);
	struct baseline baseline;
	int result;

	if (!recording)
		return -1;
	result = baseline_measure(recording, &baseline, error);
	roofline->bytes_per_s = baseline.run.measurement.payload_rate;
	roofline->boundary = recording->facts.simulated ? "the simulated device's PCIe link" :
							  "the device's PCIe link";
	if (!result && isnan(baseline.run.measurement.writes.rate))
		command_note("writes are not tapped, so the bandwidth is that of reads alone");
	free(recording);
	return result ? error_prefix(error, "%s: ", file) : 0;
}

static int parse_request(const struct request *request, struct roofline *roofline,
			 struct error *error)
{
	uint64_t bytes_per_s = 0;

	if (roofline_parse_intensity(request->intensity, &roofline->intensity, error))
		return error_prefix(error, "--intensity: ");
	if (roofline_parse_flops(request->peak, &roofline->peak_flops, error))
		return error_prefix(error, "--peak: ");
	if (request->evidence)
		return measure_bandwidth(request->evidence, roofline, error);
	if (option_value("bandwidth", request->bandwidth, quantity_parse_rate, &bytes_per_s, error))
		return -1;
	roofline->bytes_per_s = (double)bytes_per_s;
	roofline->boundary = "main memory";
	return 0;
}

static int run(const struct command *command, int argc, char **argv)
{
	struct request request = {};
	const struct cli_option options[] = {
		{ "intensity", "N", "FLOP for each byte that crosses", .text = &request.intensity },
		{ "bandwidth", "RATE", "at the boundary", .text = &request.bandwidth },
		{ "evidence", "FILE", "take a run's measured PCIe rate",
		  .text = &request.evidence },
		{ "peak", "FLOPS", "the peak, such as 1000GFLOP/s", .text = &request.peak },
		{ "boundary", "NAME", "where bytes are counted; by default main memory",
		  .text = &request.boundary },
		{},
	};
	struct arguments arguments = {};
	struct document document = {};
	struct roofline roofline;
	struct error error;

	options_parse(command, options, argc, argv, &arguments);
	if (!request.intensity || !request.peak)
		return options_error(command, "--%s is missing",
				     request.peak ? "intensity" : "peak");
	if (!request.bandwidth == !request.evidence)
		return options_error(command, "give either --bandwidth or --evidence");
	if (parse_request(&request, &roofline, &error))
		return command_fail(&error);
	if (request.boundary && *request.boundary)
		roofline.boundary = request.boundary;
	if (arguments.json) {
		json_print(stdout, roofline_json(&roofline));
		return EXIT_OK;
	}
	roofline_describe(&document, &roofline);
	return command_print(&document);
}

const struct command predict_roofline_command = {
	.name = "predict roofline",
	.summary = "Work out the ceiling that bandwidth and peak put on a computation",
	.usage = "--intensity N (--bandwidth RATE | --evidence FILE) --peak FLOPS",
	.example =
		"pcie-gate predict roofline --intensity 2 --bandwidth 100GB/s --peak 1000GFLOP/s",
	.run = run,
};
