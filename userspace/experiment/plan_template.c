// SPDX-License-Identifier: GPL-2.0-or-later
#include "experiment/plan_file.h"
#include "metrics/device_metrics.h"

#define NAMES_A_LINE 4

static const char plan[] =
	"\n"
	"[experiment]\n"
	"version = 1\n"
	"hypothesis = the tag pool limits the read rate\n"
	"preserves = the data that is read\n"
	"; verify = cmp expected.bin received.bin\n"
	"blocks = 10\n"
	"\n"
	"[control]\n"
	"command = ./dma-test --tags 64\n"
	"\n"
	"[treatment]\n"
	"command = ./dma-test --tags 128\n"
	"\n"
	"[outcome]\n"
	"metric = rate\n"
	"; The least change that would bear the hypothesis out; see pcie-gate predict.\n"
	"change = +40%\n"
	"\n"
	"[mediators]\n"
	"up = occupancy_mean\n"
	"down = stall_no_tag\n"
	"\n"
	"[negative control]\n"
	"; A metric that should not move; or a command that should not move the outcome.\n"
	"metric = request_size\n"
	"\n"
	"; To test at several levels, put {size} into each command, and add:\n"
	"; [levels]\n"
	"; name = size\n"
	"; values = 64, 256\n"
	"\n"
	"; For the response to an injected delay, add:\n"
	"; [dose]\n"
	"; command = ./dma-test --tags 64 --delay-ns {delay_ns}\n"
	"; delays = 0 ns, 250 ns, 500 ns\n"
	"; adds_to = 1 us\n";

void plan_template_print(FILE *out)
{
	fputs("; A plan for pcie-gate experiment. No shell runs its commands.\n"
	      "; For a plain A/B, keep only [control] and [treatment].\n"
	      "; A metric is wall_time, workload_rate (what fio, iperf3, dd and the like print),\n"
	      "; an event of perf list, IPC, or one of these from the device, or from the file\n"
	      "; {evidence} if the commands write that:",
	      out);
	for (size_t i = 0; device_metric_name(i); i++)
		fprintf(out, "%s %s", i % NAMES_A_LINE ? "" : "\n;  ", device_metric_name(i));
	fprintf(out, "\n%s", plan);
}
