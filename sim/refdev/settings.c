// SPDX-License-Identifier: GPL-2.0-or-later
#include <limits.h>
#include <string.h>

#include "control_regs.h"
#include "perf_evidence.h"
#include "pipe.h"
#include "settings.h"
#include "value.h"

#define MAX_LINK_WASTE_PERCENT 95
#define MAX_TIME_NS 1e10

enum scope {
	LOAD,
	DEVICE
};

struct key {
	const char *name;
	size_t offset;
	enum scope scope;
	const char *preset;
	struct value_type type;
	const char *meaning;
};

/* clang-format off */
static const char *const faults[] = {
	[FAULT_NONE] = "none",
	[FAULT_OVERLAP] = "overlap",
	[FAULT_STALL_ISSUING] = "stall_issuing",
	[FAULT_OVER_POOL] = "over_pool",
	[FAULT_FAILED_COMPLETIONS] = "failed_completions",
	[FAULT_RAMP] = "ramp",
	[FAULT_IDLE] = "idle",
	[FAULT_RESET] = "reset",
	[FAULT_RETRAIN] = "retrain",
	[FAULT_DEAD] = "dead",
	[FAULT_STUCK] = "stuck",
	[FAULT_BAD_MAGIC] = "bad_magic",
	[FAULT_BAD_VERSION] = "bad_version",
	[FAULT_UNLATCHED] = "unlatched",
	NULL
};

static const char *const request_limits[] = { "mrrs", "mps", NULL };
static const char *const tap_sets[] = { "all", "tag_ids", "basic_only", "basic", NULL };
static const char *const aspm_states[] = { "off", "l0s", "l1", NULL };
static const char *const parts[] = {
	"none", "supply", "engine", "core", "completer", "sink", NULL
};

#define KEY(field) #field, offsetof(struct settings, field)
#define RANGE(of, low, high, word) { .kind = &(of), .least = (low), .most = (high), .zero = (word) }
#define WHOLE(low, high) RANGE(value_whole, low, high, NULL)
#define REAL(low, high) RANGE(value_real, low, high, NULL)
#define LIMIT(high) RANGE(value_whole, 1, high, "unlimited")
#define RATE(word) RANGE(value_real, 0.01, 1000, word)
#define TLP_SIZE(low, word) RANGE(value_power_of_two, low, 4096, word)
#define TIME(word) RANGE(value_real, 4, MAX_TIME_NS, word)
#define CHOICE(names) { .kind = &value_choice, .choices = (names) }

static const struct key keys[] = {
	{ KEY(link), DEVICE, "gen4x16", { .kind = &value_link }, "what the link trained to" },
	{ KEY(link_overhead), LOAD, "0", REAL(0, 90), "% of the link spent on DLLPs" },
	{ KEY(replay), LOAD, "0", REAL(0, 90), "% of the link spent on replays" },
	{ KEY(mps), DEVICE, "256", TLP_SIZE(128, NULL), "Max Payload Size after reset" },
	{ KEY(mrrs), DEVICE, "512", TLP_SIZE(128, NULL), "Max Read Request Size after reset" },
	{ KEY(ext_tags), DEVICE, "1", WHOLE(0, 1), "Extended Tags after reset" },
	{ KEY(ten_bit_tags), DEVICE, "0", WHOLE(0, 1), "10-bit tags after reset" },
	{ KEY(request_limit), LOAD, "mrrs", CHOICE(request_limits), "what caps a read: mrrs, mps" },
	{ KEY(completion_bytes), LOAD, "mps", TLP_SIZE(64, "mps"), "the host's completion size" },
	{ KEY(tags), DEVICE, "64", WHOLE(1, SETTINGS_MAX_TAGS), "size of the tag pool" },
	{ KEY(completion_buffer), LOAD, "unlimited", LIMIT(1 << 24), "bytes for reads in flight" },
	{ KEY(rtt_ns), LOAD, "1000", REAL(4, 100000), "unloaded round trip" },
	{ KEY(jitter), LOAD, "0", REAL(0, 90), "+-% of each round trip" },
	{ KEY(completer_gb_s), LOAD, "unlimited", RATE("unlimited"), "how fast the host serves" },
	{ KEY(sink_gb_s), LOAD, "unlimited", RATE("unlimited"), "how fast the device takes data" },
	{ KEY(host_accept), LOAD, "100", REAL(0.1, 100), "% of cycles that the core is ready" },
	{ KEY(nph), LOAD, "unlimited", LIMIT(2048), "non-posted header credits" },
	{ KEY(ph), LOAD, "unlimited", LIMIT(2048), "posted header credits" },
	{ KEY(pd), LOAD, "unlimited", LIMIT(32768), "posted data credits, of 16 bytes" },
	{ KEY(credit_return_ns), LOAD, "200", REAL(4, SETTINGS_MAX_CREDIT_RETURN_NS),
	  "from issue until a credit is usable again" },
	{ KEY(transfer), LOAD, "256", RANGE(value_sizes, 1, 1 << 20, NULL),
	  "bytes a transfer, or a mix: 64:20,256:80" },
	{ KEY(read_share), LOAD, "100", REAL(0, 100), "% of bytes that are read" },
	{ KEY(depth), LOAD, "512", WHOLE(1, SETTINGS_MAX_DEPTH), "most transfers outstanding" },
	{ KEY(offered_gb_s), LOAD, "unlimited", RATE("unlimited"), "how fast transfers arrive" },
	{ KEY(overhead_bytes), LOAD, "0", WHOLE(0, 4096), "descriptor or status, each transfer" },
	{ KEY(overhead_every), LOAD, "1", WHOLE(1, 1024), "transfers that share one of those" },
	{ KEY(alignment), LOAD, "4096", TLP_SIZE(4, NULL), "of each transfer's random address" },
	{ KEY(cut_bytes), LOAD, "128", TLP_SIZE(4, NULL), "a transfer is cut at such a boundary" },
	{ KEY(batch), LOAD, "none", RANGE(value_whole, 1, 1 << 20, "none"),
	  "transfers that arrive together" },
	{ KEY(think_ns), LOAD, "0", REAL(0, MAX_TIME_NS), "from a batch's end to the next batch" },
	{ KEY(exit_at_ns), LOAD, "never", TIME("never"), "when the workload runs out of work" },
	{ KEY(hidden_gb_s), LOAD, "none", RATE("none"), "a throttle that no tap sees" },
	{ KEY(engine_queue), LOAD, "unlimited", LIMIT(SETTINGS_MAX_TAGS),
	  "read transfers that the engine can hold" },
	{ KEY(issue_cycles), LOAD, "1", WHOLE(1, 10000), "least cycles between two issues" },
	{ KEY(port_bytes), LOAD, "unlimited", LIMIT(4096), "width of the receive port" },
	{ KEY(sink_pause_ns), LOAD, "none", TIME("none"), "the sink stops for this long" },
	{ KEY(sink_period_ns), LOAD, "10000", TIME(NULL), "in each period of this length" },
	{ KEY(core_pause_ns), LOAD, "none", TIME("none"), "the core stops for this long" },
	{ KEY(core_period_ns), LOAD, "10000", TIME(NULL), "in each period of this length" },
	{ KEY(slow), LOAD, "none", CHOICE(parts), "supply, engine, core, completer or sink" },
	{ KEY(slow_at_ns), LOAD, "0", REAL(0, MAX_TIME_NS), "when that part turns slow" },
	{ KEY(slow_for_ns), LOAD, "ever", TIME("ever"), "for how long" },
	{ KEY(slow_period_ns), LOAD, "once", TIME("once"), "how often" },
	{ KEY(slow_gb_s), LOAD, "stopped", RATE("stopped"), "how slow" },
	{ KEY(aspm), LOAD, "off", CHOICE(aspm_states), "link power saving: off, l0s, l1" },
	{ KEY(sleep_ns), LOAD, "400", TIME(NULL), "idle time after which the link sleeps" },
	{ KEY(wake_ns), LOAD, "1000", REAL(4, 100000), "the time that it takes to wake" },
	{ KEY(fault), LOAD, "none", CHOICE(faults), "see below" },
	{ KEY(seed), LOAD, "1", WHOLE(0, UINT_MAX), "for sizes and jitter" },
	{ KEY(taps), DEVICE, "all", CHOICE(tap_sets), "taps connected: all, tag_ids, basic_only" },
	{ KEY(bar), DEVICE, "0", WHOLE(0, CONTROL_BAR - 1), "the BAR that holds the block" },
	{ KEY(bar_offset), DEVICE, "0", WHOLE(0, 1 << 24), "where in that BAR" },
	{ KEY(device_id), DEVICE, "0x10f0", WHOLE(0, 0xfffe), "PCI device id" },
};

/* clang-format on */

static bool key_parse(const struct key *key, struct settings *settings, const char *text)
{
	return key->type.kind->parse(&key->type, text, (char *)settings + key->offset);
}

static struct value_text key_format(const struct key *key, const struct settings *settings)
{
	struct value_text text;

	key->type.kind->format(&key->type, (const char *)settings + key->offset, &text);
	return text;
}

static bool key_differs(const struct key *key, const struct settings *a, const struct settings *b)
{
	return strcmp(key_format(key, a).text, key_format(key, b).text) != 0;
}

void settings_init(struct settings *settings)
{
	memset(settings, 0, sizeof(*settings));
	for (const struct key *key = keys; key < keys + ARRAY_SIZE(keys); key++)
		key_parse(key, settings, key->preset);
}

int settings_set(struct settings *settings, const char *assignment, struct error *error)
{
	size_t length = strcspn(assignment, "=");
	struct value_text wanted;

	if (!assignment[length])
		return error_set(error, "\"%s\" is not a setting; write KEY=VALUE", assignment);
	for (const struct key *key = keys; key < keys + ARRAY_SIZE(keys); key++) {
		if (strlen(key->name) != length || strncmp(key->name, assignment, length) != 0)
			continue;
		if (key_parse(key, settings, assignment + length + 1))
			return 0;
		key->type.kind->describe(&key->type, &wanted);
		return error_set(error, "bad value in %s; use %s", assignment, wanted.text);
	}
	return error_set(error, "unknown key in %s; refdev --help lists the keys", assignment);
}

int settings_set_list(struct settings *settings, const char *list, struct error *error)
{
	static const char space[] = " \t\r\n";
	struct value_text word;

	for (list += strspn(list, space); *list; list += strspn(list, space)) {
		size_t length = strcspn(list, space);

		if (length >= sizeof(word.text))
			return error_set(error, "the setting %.20s... is too long", list);
		if (settings_set(settings, TEXT_SET(word.text, "%.*s", (int)length, list), error))
			return -1;
		list += length;
	}
	return 0;
}

static int check_timing(const struct settings *settings, struct error *error)
{
	bool is_closed_loop = settings->batch && settings->offered_gb_s == 0;
	bool times_slow = settings->slow_at_ns > 0 || settings->slow_for_ns > 0 ||
			  settings->slow_period_ns > 0 || settings->slow_gb_s > 0;

	if (settings->think_ns > 0 && !is_closed_loop)
		return error_set(error,
				 "think_ns needs a closed loop; set batch, and no offered_gb_s");
	if (settings->sink_pause_ns + NS_PER_CYCLE > settings->sink_period_ns)
		return error_set(error,
				 "the sink never runs; keep sink_pause_ns under sink_period_ns");
	if (settings->core_pause_ns + NS_PER_CYCLE > settings->core_period_ns)
		return error_set(error,
				 "the core never runs; keep core_pause_ns under core_period_ns");
	if (times_slow && settings->slow == PART_NONE)
		return error_set(error, "no part is slow; name one, such as slow=sink");
	if (settings->slow_period_ns > 0 &&
	    (settings->slow_for_ns == 0 || settings->slow_for_ns >= settings->slow_period_ns))
		return error_set(error,
				 "the part never recovers; set slow_for_ns under slow_period_ns");
	return 0;
}

int settings_check(const struct settings *settings, struct error *error)
{
	if (settings->link_overhead + settings->replay > MAX_LINK_WASTE_PERCENT)
		return error_set(error,
				 "link_overhead and replay fill the link; keep their sum within %d",
				 MAX_LINK_WASTE_PERCENT);
	if (settings->bar_offset % PERF_EVIDENCE_WINDOW_BYTES)
		return error_set(error, "bar_offset is not aligned; use a multiple of %#x",
				 PERF_EVIDENCE_WINDOW_BYTES);
	return check_timing(settings, error);
}

static int refuse_fixed(const char *name, struct error *error)
{
	return error_set(error, "%s is fixed when the device is made; give it to refdev --set",
			 name);
}

int settings_check_load(const struct settings *device, const struct settings *load,
			struct error *error)
{
	for (const struct key *key = keys; key < keys + ARRAY_SIZE(keys); key++) {
		if (key->scope == DEVICE && key_differs(key, device, load))
			return refuse_fixed(key->name, error);
	}
	if (load->fault == FAULT_UNLATCHED && device->fault != FAULT_UNLATCHED)
		return refuse_fixed("fault=unlatched", error);
	return settings_check(load, error);
}

void settings_print_changes(const struct settings *settings, FILE *out)
{
	struct settings presets;

	settings_init(&presets);
	for (const struct key *key = keys; key < keys + ARRAY_SIZE(keys); key++) {
		if (key_differs(key, settings, &presets))
			fprintf(out, " --set %s=%s", key->name, key_format(key, settings).text);
	}
}

void settings_print_keys(FILE *out)
{
	fputs("Keys, with their defaults (* cannot be changed by refload):\n", out);
	for (const struct key *key = keys; key < keys + ARRAY_SIZE(keys); key++)
		fprintf(out, " %c%-18s %-10s %s\n", key->scope == DEVICE ? '*' : ' ', key->name,
			key->preset, key->meaning);
	fputs("\nFaults:", out);
	for (unsigned int i = 0; faults[i]; i++)
		fprintf(out, "%s%s", i % 7 ? " " : "\n  ", faults[i]);
	fputc('\n', out);
}
