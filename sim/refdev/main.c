// SPDX-License-Identifier: GPL-2.0-or-later
#include <getopt.h>

#include "count.h"
#include "recorder.h"
#include "server.h"

#define EXIT_TROUBLE 2
#define MAX_CYCLES 1000000000000ULL
#define MAX_SNAPSHOTS 100000000
#define MAX_FD 1023

static const char usage[] =
	"Usage: refdev [--set KEY=VALUE]... --record FILE [--cycles N] [--snapshots N]\n"
	"              [--no-probe] [--load TEXT]\n"
	"       refdev [--set KEY=VALUE]... [--fd N] --exec -- COMMAND [ARG]...\n"
	"       refdev [--set KEY=VALUE]... --serve FD\n"
	"       refdev [--set KEY=VALUE]... --check\n"
	"\n"
	"A simulated PCIe DMA engine, with the counter block's RTL listening to it.\n"
	"\n"
	"  --record FILE   probe, warm up, run, and write the evidence; - is standard output\n"
	"  --cycles N      length of the run (default: 1,500 requests a window)\n"
	"  --snapshots N   snapshots of the run after its first (default 32)\n"
	"  --no-probe      leave out the probe\n"
	"  --load TEXT     name the recording as one step of a sweep\n"
	"  --exec          run QEMU with the device's socket as descriptor 3, or --fd N\n"
	"  --serve FD      serve QEMU's x-pci-proxy-dev on an inherited socket\n"
	"  --check         only check the settings\n"
	"\n"
	"Example: refdev --set tags=128 --set rtt_ns=1500 --record run.jsonl\n"
	"\n";

/* The first four are the modes. */
enum option_id {
	RECORD = 1,
	EXEC,
	SERVE,
	CHECK,
	SET,
	CYCLES,
	SNAPSHOTS,
	NO_PROBE,
	LOAD,
	FD,
	HELP
};

static const struct option options[] = {
	{ "record", required_argument, NULL, RECORD },
	{ "exec", no_argument, NULL, EXEC },
	{ "serve", required_argument, NULL, SERVE },
	{ "check", no_argument, NULL, CHECK },
	{ "set", required_argument, NULL, SET },
	{ "cycles", required_argument, NULL, CYCLES },
	{ "snapshots", required_argument, NULL, SNAPSHOTS },
	{ "no-probe", no_argument, NULL, NO_PROBE },
	{ "load", required_argument, NULL, LOAD },
	{ "fd", required_argument, NULL, FD },
	{ "help", no_argument, NULL, HELP },
	{ 0 },
};

#define MODES (BIT(RECORD) | BIT(EXEC) | BIT(SERVE) | BIT(CHECK))
#define RECORD_OPTIONS (BIT(CYCLES) | BIT(SNAPSHOTS) | BIT(NO_PROBE) | BIT(LOAD))

struct arguments {
	unsigned int given; /* a bit for each option_id */
	struct settings settings;
	struct recording_plan plan;
	uint64_t fd;
	char **command;
};

static int take_option(struct arguments *arguments, int id, struct error *error)
{
	struct recording_plan *plan = &arguments->plan;

	if (id > HELP)
		return error_set(error, "see refdev --help");
	arguments->given |= BIT(id);
	switch (id) {
	case SET:
		return settings_set(&arguments->settings, optarg, error);
	case CYCLES:
		return count_parse("--cycles", optarg, 1, MAX_CYCLES, &plan->cycles, error);
	case SNAPSHOTS:
		return count_parse("--snapshots", optarg, 1, MAX_SNAPSHOTS, &plan->windows, error);
	case SERVE:
	case FD:
		return count_parse("descriptor", optarg, 0, MAX_FD, &arguments->fd, error);
	case RECORD:
		plan->file = optarg;
		break;
	case LOAD:
		plan->load = optarg;
		break;
	case NO_PROBE:
		plan->skip_probe = true;
		break;
	}
	return 0;
}

static int check_arguments(const struct arguments *arguments, struct error *error)
{
	const struct recording_plan *plan = &arguments->plan;
	unsigned int given = arguments->given;

	if (__builtin_popcount(given & MODES) != 1)
		return error_set(
			error,
			"give one of --record, --exec, --serve and --check; see refdev --help");
	if ((given & RECORD_OPTIONS) && !(given & BIT(RECORD)))
		return error_set(error,
				 "--cycles, --snapshots, --no-probe and --load need --record");
	if ((given & (BIT(EXEC) | BIT(FD))) && !(given & BIT(EXEC) && *arguments->command))
		return error_set(error, "give a command to run: --exec -- COMMAND");
	if (!(given & BIT(EXEC)) && *arguments->command)
		return error_set(error, "unexpected \"%s\"; settings follow --set",
				 *arguments->command);
	if (plan->cycles && plan->cycles / plan->windows < RECORDER_MIN_WINDOW_CYCLES)
		return error_set(
			error,
			"snapshots must be %d cycles apart; raise --cycles or lower --snapshots",
			RECORDER_MIN_WINDOW_CYCLES);
	return settings_check(&arguments->settings, error);
}

static int serve(const struct arguments *arguments, struct error *error)
{
	struct refdev *device = refdev_new(&arguments->settings, error);
	int status;

	if (!device)
		return -1;
	if (arguments->given & BIT(EXEC))
		status = server_exec(device, arguments->command, arguments->fd, error);
	else
		status = server_serve(device, arguments->fd, error);
	refdev_free(device);
	return status;
}

static int run(int argc, char **argv, struct error *error)
{
	struct arguments arguments = {
		.plan.windows = RECORDER_WINDOWS,
		.plan.window_requests = RECORDER_WINDOW_REQUESTS,
		.fd = 3,
	};
	int id;

	settings_init(&arguments.settings);
	while ((id = getopt_long(argc, argv, "+", options, NULL)) != -1)
		if (take_option(&arguments, id, error))
			return -1;
	arguments.command = argv + optind;
	if (arguments.given & BIT(HELP)) {
		fputs(usage, stdout);
		settings_print_keys(stdout);
		return 0;
	}
	if (check_arguments(&arguments, error))
		return -1;
	if (arguments.given & BIT(RECORD))
		return recorder_record(&arguments.settings, &arguments.plan, error);
	return arguments.given & BIT(CHECK) ? 0 : serve(&arguments, error);
}

int main(int argc, char **argv)
{
	struct error error;
	int status = run(argc, argv, &error);

	if (status >= 0)
		return status;
	fprintf(stderr, "refdev: %s\n", error.text);
	return EXIT_TROUBLE;
}
