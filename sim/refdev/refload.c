// SPDX-License-Identifier: GPL-2.0-or-later
#include <getopt.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "count.h"
#include "mailbox.h"

#define EXIT_CUT_SHORT 1
#define EXIT_TROUBLE 2
#define MAX_CYCLES 1000000000000ULL
#define POLL_US 5000

static const char usage[] =
	"Usage: refload [--device ADDR] [--set KEY=VALUE]... --cycles N | --start\n"
	"       refload [--device ADDR] --stop | --fault NAME | --counts\n"
	"\n"
	"Runs the reference device's workload, from inside the guest.\n"
	"\n"
	"  --set KEY=VALUE  a setting for this load; refdev --help lists the keys\n"
	"  --cycles N       run for N device cycles, and wait until the load has drained\n"
	"  --start          run until --stop, and return at once\n"
	"  --stop           stop, and wait until the load has drained\n"
	"  --fault NAME     switch a fault on, until --fault none\n"
	"  --counts         print the engine's own totals for the last load\n"
	"\n"
	"Example, a probe: refload --set depth=1 --cycles 1200000\n";

/* The actions come first. */
enum option_id {
	CYCLES = 1,
	START,
	STOP,
	FAULT,
	COUNTS,
	SET,
	DEVICE,
	HELP
};

static const struct option options[] = {
	{ "cycles", required_argument, NULL, CYCLES },
	{ "start", no_argument, NULL, START },
	{ "stop", no_argument, NULL, STOP },
	{ "fault", required_argument, NULL, FAULT },
	{ "counts", no_argument, NULL, COUNTS },
	{ "set", required_argument, NULL, SET },
	{ "device", required_argument, NULL, DEVICE },
	{ "help", no_argument, NULL, HELP },
	{ 0 },
};

static const enum control_command commands[] = {
	[CYCLES] = CONTROL_START, [START] = CONTROL_START,   [STOP] = CONTROL_STOP,
	[FAULT] = CONTROL_FAULT,  [COUNTS] = CONTROL_COUNTS,
};

struct arguments {
	enum option_id action;
	unsigned int actions;
	bool has_settings, wants_help;
	const char *device;
	struct mailbox_message message;
};

static _Atomic int interruption;

static void interrupt(int number)
{
	interruption = number;
}

static int add_text(struct mailbox_message *message, const char *prefix, struct error *error)
{
	TEXT_ADD(message->text, "%s%s\n", prefix, optarg);
	if (strlen(message->text) == sizeof(message->text) - 1)
		return error_set(error, "the settings are too long; give each key once");
	return 0;
}

static int take_option(struct arguments *arguments, int id, struct error *error)
{
	if (id <= COUNTS) {
		arguments->action = id;
		arguments->actions++;
		arguments->message.command = commands[id];
	}
	switch (id) {
	case CYCLES:
		return count_parse("--cycles", optarg, 1, MAX_CYCLES, &arguments->message.cycles,
				   error);
	case FAULT:
		return add_text(&arguments->message, "fault=", error);
	case SET:
		arguments->has_settings = true;
		return add_text(&arguments->message, "", error);
	case DEVICE:
		arguments->device = optarg;
		break;
	case HELP:
		arguments->wants_help = true;
		break;
	}
	return id > HELP ? error_set(error, "see refload --help") : 0;
}

static int check_arguments(const struct arguments *arguments, const char *extra,
			   struct error *error)
{
	if (extra)
		return error_set(error, "unexpected \"%s\"; settings follow --set", extra);
	if (arguments->actions != 1)
		return error_set(error,
				 "give one of --cycles, --start, --stop, --fault and --counts");
	if (arguments->has_settings && arguments->message.command != CONTROL_START)
		return error_set(error,
				 "--set lasts for one load; give it with --cycles or --start");
	return 0;
}

/* A signal stops the load, so that it does not outlive the process that asked for it. */
static int wait_for_load(struct mailbox *mailbox, bool must_complete, struct error *error)
{
	struct mailbox_message stop = { .command = CONTROL_STOP };
	uint32_t state;

	while (state = mailbox_state(mailbox), state == LOAD_RUNNING || state == LOAD_DRAINING) {
		if (interruption && state == LOAD_RUNNING && mailbox_send(mailbox, &stop, error))
			return -1;
		usleep(POLL_US);
	}
	if (interruption)
		return 128 + interruption;
	if (state == LOAD_DONE || !must_complete)
		return 0;
	fputs("refload: the device was reset or removed before the load was over\n", stderr);
	return EXIT_CUT_SHORT;
}

static int act(struct arguments *arguments, struct error *error)
{
	struct mailbox mailbox;

	if (mailbox_open(&mailbox, arguments->device, error))
		return -1;
	signal(SIGINT, interrupt);
	signal(SIGTERM, interrupt);
	signal(SIGHUP, interrupt);
	if (mailbox_send(&mailbox, &arguments->message, error))
		return -1;
	fputs(arguments->message.text, stdout);
	if (arguments->action == CYCLES || arguments->action == STOP)
		return wait_for_load(&mailbox, arguments->action == CYCLES, error);
	return 0;
}

int main(int argc, char **argv)
{
	struct arguments arguments = { 0 };
	struct error error;
	int status = 0, id;

	while (!status && (id = getopt_long(argc, argv, "", options, NULL)) != -1)
		status = take_option(&arguments, id, &error);
	if (!status && arguments.wants_help)
		return fputs(usage, stdout) < 0;
	if (!status)
		status = check_arguments(&arguments, argv[optind], &error);
	if (!status)
		status = act(&arguments, &error);
	if (status >= 0)
		return status;
	fprintf(stderr, "refload: %s\n", error.text);
	return EXIT_TROUBLE;
}
