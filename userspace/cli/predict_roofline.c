// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>
#include <stdlib.h>

#include "cli/options.h"
#include "cli/predict.h"
#include "evidence/reader.h"
#include "predict/report.h"

static int measure_bandwidth(const char *file, struct roofline *roofline, struct error *error)
{
	struct recording *recording = evidence_read_file(file, error);
	struct base_run base;
	int result;

	if (!recording)
		return -1;
	result = base_run_measure(recording, &base, error);
	roofline->bytes_per_s = base.seen.measurement.payload_rate;
	roofline->boundary = recording->facts.simulated ? "the simulated device's PCIe link" :
							  "the device's PCIe link";
	if (!result && isnan(base.seen.measurement.writes.rate))
		command_note("writes are not tapped, so the bandwidth is that of reads alone");
	free(recording);
	if (result)
		return error_prefix(error, "%s: ", file);
	return 0;
}

static int run(const struct command *command, int argc, char **argv)
{
	const char *evidence = NULL, *boundary = "";
	struct roofline roofline = { .boundary = "main memory" };
	uint64_t bandwidth = 0;
	const struct cli_option options[] = {
		{ "intensity", "N", "FLOP for each byte that crosses",
		  .parse_real = roofline_parse_intensity, .real = &roofline.intensity,
		  .required = true },
		{ "bandwidth", "RATE", "at the boundary", .parse = quantity_parse_rate,
		  .number = &bandwidth },
		{ "evidence", "FILE", "take a run's measured PCIe rate", .text = &evidence },
		{ "peak", "FLOPS", "the peak, such as 1000GFLOP/s",
		  .parse_real = roofline_parse_flops, .real = &roofline.peak_flops,
		  .required = true },
		{ "boundary", "NAME", "where bytes are counted; by default main memory",
		  .text = &boundary },
		{},
	};
	struct arguments arguments = {};
	struct document document = {};
	struct error error;

	options_parse(command, options, argc, argv, &arguments);
	if (!bandwidth == !evidence)
		return options_error(command, "give either --bandwidth or --evidence");
	roofline.bytes_per_s = (double)bandwidth;
	if (evidence && measure_bandwidth(evidence, &roofline, &error))
		return command_fail(&error);
	if (*boundary)
		roofline.boundary = boundary;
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
