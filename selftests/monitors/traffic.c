// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * usage: traffic stimulus|score|vcd|totals BUS [SETTING=VALUE]...
 *
 * stimulus  prints the bus for bench.sv, a line a cycle
 * score     reads what bench.sv printed, and fails unless it is what happened
 * vcd       prints the bus as a waveform
 * totals    prints what the counters must hold at the end, as JSON
 */
#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "traffic.h"

#define FIRST_RESET_CYCLES 2
#define DRAIN_CYCLES 100000
#define QUIET_CYCLES 64
#define MOOD_CYCLES 200

struct settings settings = {
#define X(name, value) .name = (value),
	SETTINGS(X)
#undef X
};

unsigned int now;

static struct signal signals[MAX_SIGNALS];
static unsigned int signal_count, moods[8];

unsigned int below(unsigned int bound)
{
	return (unsigned int)lrand48() % bound;
}

bool percent(unsigned int chance)
{
	return below(100) < chance;
}

unsigned int mood(unsigned int which)
{
	return moods[which];
}

static void change_moods(void)
{
	static const unsigned int chances[] = { 15, 60, 90, 100, 100 };

	for (size_t i = 0; i < sizeof(moods) / sizeof(*moods); i++)
		moods[i] = chances[below(sizeof(chances) / sizeof(*chances))];
}

bool mishap_due(enum mishap mishap)
{
	return settings.mishap == mishap && now >= settings.cycles / 2 && now < settings.cycles;
}

struct signal *signal_new(const char *name, unsigned int bits)
{
	signals[signal_count] = (struct signal){ .name = name, .bits = bits };
	return &signals[signal_count++];
}

void signal_put(struct signal *signal, unsigned int low, unsigned int bits, uint64_t value)
{
	for (unsigned int i = 0; i < bits; i++)
		signal->bit[low + i] = value >> i & 1;
}

void signal_set(struct signal *signal, uint64_t value)
{
	signal->idle = false;
	signal_put(signal, 0, signal->bits, value);
}

void signal_scramble(struct signal *signal, bool idle)
{
	signal->idle = idle && percent(50);
	for (unsigned int low = 0; low < signal->bits; low += 32)
		signal_put(signal, low, 32, (uint32_t)mrand48());
}

static void print_stimulus(void)
{
	for (const struct signal *signal = signals; signal < signals + signal_count; signal++) {
		for (unsigned int digit = (signal->bits + 3) / 4; digit--;) {
			unsigned int value = 0;

			for (unsigned int i = 4 * digit; i < 4 * digit + 4 && i < signal->bits; i++)
				value |= (unsigned int)signal->bit[i] << i % 4;
			putchar(signal->idle ? 'x' : "0123456789abcdef"[value]);
		}
		putchar(' ');
	}
	putchar('\n');
}

/* The clock rises every 4 ns, and the bus changes at that very time, as it does in RTL. */
static void print_waveform(void)
{
	if (!now) {
		puts("$timescale 1ns $end\n$scope module bus $end\n$var wire 1 ! clk $end");
		for (unsigned int i = 0; i < signal_count; i++)
			printf("$var wire %u s%u %s $end\n", signals[i].bits, i, signals[i].name);
		puts("$upscope $end\n$enddefinitions $end\n#0");
	}
	for (unsigned int i = 0; i < signal_count; i++) {
		putchar('b');
		for (unsigned int bit = signals[i].bits; bit-- && !signals[i].idle;)
			putchar('0' + signals[i].bit[bit]);
		printf("%s s%u\n", signals[i].idle ? "x" : "", i);
	}
	printf("#%u\n0!\n#%u\n1!\n", 4 * now + 2, 4 * now + 4);
}

static void print_totals(const struct truth *truth, unsigned int cycles)
{
	struct truth sum = {};
	unsigned int written = 0;

	for (const struct truth *cycle = truth; cycle < truth + cycles; cycle++) {
		sum.issues += cycle->issues;
		sum.retires += cycle->retires + cycle->expired;
		sum.writes += cycle->writes;
		sum.completions += cycle->completions;
		sum.failed += cycle->failed;
		sum.good_bytes += cycle->good_bytes;
		for (unsigned int i = 0; i < cycle->writes; i++)
			written += cycle->written[i].bytes;
	}
	printf("{\"requests_issued\":%u,\"requests_retired\":%u,\"bytes_retired\":%u,", sum.issues,
	       sum.retires, sum.good_bytes);
	printf("\"completions_failed\":%u,\"writes_issued\":%u,\"bytes_written\":%u}\n", sum.failed,
	       sum.writes, written);
}

/* Returns the number of cycles, after a drain. */
static unsigned int run(const struct bus *bus, void (*print)(void), struct truth *truth)
{
	struct signal *rst_n = signal_new("rst_n", 1);
	unsigned int quiet = 0;

	srand48(settings.seed);
	bus->declare();
	for (now = 0; now < settings.cycles || quiet < QUIET_CYCLES; now++) {
		bool reset = now < FIRST_RESET_CYCLES ||
			     (now < settings.cycles &&
			      now % (settings.cycles / (settings.resets + 1) + 1) == 0);

		if (now == settings.cycles + DRAIN_CYCLES)
			errx(2, "the model does not drain");
		if (now % MOOD_CYCLES == 0)
			change_moods();
		quiet = bus->cycle(now < settings.cycles, &truth[now]) ? 0 : quiet + 1;
		/* The traffic goes on through the cycle of a reset, and means nothing. */
		if (reset) {
			bus->reset();
			truth[now] = (struct truth){ .reset = true };
		}
		signal_set(rst_n, !reset);
		if (print)
			print();
	}
	return now;
}

static void take_setting(const char *word)
{
	static const struct {
		const char *start;
		unsigned int *value;
	} keys[] = {
#define X(name, value) { #name "=", &settings.name },
		SETTINGS(X)
#undef X
	};

	for (size_t i = 0; i < sizeof(keys) / sizeof(*keys); i++)
		if (!strncasecmp(word, keys[i].start, strlen(keys[i].start))) {
			*keys[i].value = (unsigned int)atoi(strchr(word, '=') + 1);
			return;
		}
	errx(2, "%s is no setting", word);
}

int main(int argc, char **argv)
{
	static const struct bus *const buses[] = { &axi4_bus, &amd_bus, &tlp_bus };
	const struct bus *bus = NULL;
	struct truth *truth;
	int result = 0;

	for (size_t i = 0; argc > 2 && i < sizeof(buses) / sizeof(*buses); i++)
		if (!strcmp(argv[2], buses[i]->name))
			bus = buses[i];
	if (!bus)
		errx(2, "usage: traffic stimulus|score|vcd|totals BUS [SETTING=VALUE]...");
	for (int i = 3; i < argc; i++)
		take_setting(argv[i]);
	truth = calloc(settings.cycles + DRAIN_CYCLES, sizeof(*truth));
	if (!truth)
		err(2, "calloc");

	if (!strcmp(argv[1], "stimulus"))
		run(bus, print_stimulus, truth);
	else if (!strcmp(argv[1], "vcd"))
		run(bus, print_waveform, truth);
	else if (!strcmp(argv[1], "totals"))
		print_totals(truth, run(bus, NULL, truth));
	else
		result = score(bus, truth, run(bus, NULL, truth), stdin);
	free(truth);
	return result;
}
