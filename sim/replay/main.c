// SPDX-License-Identifier: GPL-2.0-or-later
#include <getopt.h>
#include <stdlib.h>

#include "recorder.h"

#define EXIT_TROUBLE 2
#define MAX_SETTINGS 64

static const char usage[] =
	"Usage: replay BUS TRACE.vcd [--set KEY=VALUE]... --run-from TIME --record FILE\n"
	"              [--scope SCOPE] [--prefix TEXT] [--signal PORT=NAME]...\n"
	"\n"
	"Plays a waveform into a bus monitor's RTL, and writes evidence for pcie-gate check.\n"
	"BUS is axi4, amd or tlp. A TRACE or FILE of - is standard input or output.\n"
	"\n"
	"  --run-from TIME     where the probe ends and the run starts, such as 491344ns\n"
	"  --record FILE       the evidence, which must not exist\n"
	"  --scope SCOPE       of the bus, such as tb.dut, if several have one\n"
	"  --prefix TEXT       of its signals' names, such as m_axi_\n"
	"  --signal PORT=NAME  a signal with another name or scope, or a number to tie it to\n"
	"\n"
	"Keys, with their buses and (defaults):\n";

static const struct option options[] = {
	{ "set", required_argument, NULL, 's' },    { "run-from", required_argument, NULL, 't' },
	{ "record", required_argument, NULL, 'o' }, { "scope", required_argument, NULL, 'c' },
	{ "prefix", required_argument, NULL, 'p' }, { "signal", required_argument, NULL, 'n' },
	{ "help", no_argument, NULL, 'h' },	    {},
};

struct request {
	const struct bus *bus;
	const char *trace, *file, *run_from;
	const char *sets[MAX_SETTINGS];
	unsigned int set_count;
	struct names names;
	struct settings settings;
	uint64_t run_from_ps;
};

static int take_options(int argc, char **argv, struct request *request, struct error *error)
{
	struct names *names = &request->names;

	for (int option; (option = getopt_long(argc, argv, ":h", options, NULL)) != -1;) {
		if (request->set_count == MAX_SETTINGS || names->signal_count == VCD_MAX_SIGNALS)
			return error_set(error, "there are more options than keys and ports");
		switch (option) {
		case 's':
			request->sets[request->set_count++] = optarg;
			break;
		case 't':
			request->run_from = optarg;
			break;
		case 'o':
			request->file = optarg;
			break;
		case 'c':
			names->scope = optarg;
			break;
		case 'p':
			names->prefix = optarg;
			break;
		case 'n':
			names->signals[names->signal_count++] = optarg;
			break;
		case 'h':
			fputs(usage, stdout);
			settings_print_help(stdout);
			exit(0);
		case ':':
			return error_set(error, "%s needs a value", argv[optind - 1]);
		default:
			return error_set(error, "%s is no option; see --help", argv[optind - 1]);
		}
	}
	return 0;
}

static int parse(int argc, char **argv, struct request *request, struct error *error)
{
	if (take_options(argc, argv, request, error))
		return -1;
	if (argc - optind != 2)
		return error_set(error, "give a bus and a waveform; see --help");
	request->bus = bus_named(argv[optind]);
	request->trace = argv[optind + 1];
	if (!request->bus)
		return error_set(error, "\"%s\" is no bus; give axi4, amd or tlp", argv[optind]);
	if (!request->run_from)
		return error_set(error, "--run-from is needed; give 0ns if there is no probe");
	if (!request->file)
		return error_set(error, "--record is needed; give - for standard output");
	if (quantity_parse_offset(request->run_from, &request->run_from_ps, error))
		return error_prefix(error, "--run-from: ");
	settings_init(&request->settings);
	for (unsigned int i = 0; i < request->set_count; i++)
		if (settings_take(&request->settings, request->bus->id, request->sets[i], error))
			return error_prefix(error, "--set: ");
	return settings_check(&request->settings, request->bus->id, error);
}

static int replay(const struct request *request, struct vcd *vcd, struct error *error)
{
	const struct settings *settings = &request->settings;
	char parameters[256] = "";
	const struct top *top;
	struct wiring wiring;
	struct player player;

	if (wiring_find(vcd, request->bus, &request->names, &wiring, error) ||
	    request->bus->shape(&wiring, settings, parameters, sizeof(parameters), error))
		return -1;
	if (wiring_has(&wiring, GROUP_PENDING))
		TEXT_ADD(parameters, " PENDING=1");
	if (settings->tag_hold_cycles != UNSET)
		TEXT_ADD(parameters, " TAG_HOLD_CYCLES=%u", settings->tag_hold_cycles);
	top = top_load(request->bus->name, parameters, error);
	if (!top ||
	    player_start(&player, vcd, &wiring, top, (uint16_t)settings_pool(settings), error))
		return -1;
	return recorder_record(&player, settings, request->run_from_ps, request->file, error);
}

int main(int argc, char **argv)
{
	struct request request = { .names.prefix = "" };
	struct error error;
	char shown[sizeof(error.text) * TEXT_PRINTABLE_GROWTH];
	int result = -1;

	if (!parse(argc, argv, &request, &error)) {
		struct vcd *vcd = vcd_open(request.trace, &error);

		if (vcd) {
			result = replay(&request, vcd, &error);
			vcd_close(vcd);
		}
	}
	if (!result)
		return 0;
	fprintf(stderr, "replay: %s\n", text_set_printable(shown, sizeof(shown), error.text));
	return EXIT_TROUBLE;
}
