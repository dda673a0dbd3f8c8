// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * What the model costs: the reference device beside the block alone. The block
 * alone is fed the same taps, from a recording, so it does the same work.
 */
#include <time.h>

#include "refdev/refdev.h"

#define TAPE_CYCLES 1000
#define WARM_CYCLES 20000
#define ROUND_CYCLES 200000
#define ROUNDS 15
#define AIM 0.5

static const char *const workloads[] = {
	"tags=64",
	"tags=128",
	"tags=128 transfer=64:20,256:80 jitter=10 read_share=50 nph=32 ph=32 pd=512",
};

struct tape {
	struct block_taps taps[TAPE_CYCLES];
	unsigned int next;
};

static void tape_feed(void *context, struct block_taps *taps)
{
	struct tape *tape = context;

	*taps = tape->taps[tape->next];
	tape->next = (tape->next + 1) % TAPE_CYCLES;
}

static void tape_record(struct tape *tape, struct model *model)
{
	for (unsigned int i = 0; i < WARM_CYCLES; i++) {
		tape->taps[i % TAPE_CYCLES] = (struct block_taps){ 0 };
		model_step(model, &tape->taps[i % TAPE_CYCLES]);
	}
}

static double cpu_seconds(void)
{
	return (double)clock() / CLOCKS_PER_SEC;
}

/* The rounds alternate, so that a busy machine slows both alike. */
static double compare(struct refdev *device, struct block *alone, const char *workload)
{
	double block_s = 0, device_s = 0, million_cycles = ROUNDS * (ROUND_CYCLES / 1e6);

	for (unsigned int round = 0; round < ROUNDS; round++) {
		double start = cpu_seconds(), middle;

		block_run(alone, ROUND_CYCLES);
		middle = cpu_seconds();
		refdev_run(device, ROUND_CYCLES);
		block_s += middle - start;
		device_s += cpu_seconds() - middle;
	}
	printf("%6.1f %7.1f %6.2f  %s\n", million_cycles / block_s, million_cycles / device_s,
	       block_s / device_s, workload);
	return block_s / device_s;
}

/* Returns the ratio, or -1. */
static double measure(const char *workload, struct error *error)
{
	static struct tape tape;
	struct settings settings;
	struct refdev *device;
	struct block *alone;
	double ratio;

	settings_init(&settings);
	if (settings_set_list(&settings, workload, error))
		return -1;
	device = refdev_new(&settings, error);
	if (!device)
		return -1;
	refdev_start_load(device, &settings, 0);
	tape_record(&tape, device->model);
	alone = block_new(BLOCK_ALL_TAPS, settings.tags, tape_feed, &tape);
	if (alone) {
		ratio = compare(device, alone, workload);
		block_free(alone);
	} else {
		ratio = error_set(error, "out of memory");
	}
	refdev_free(device);
	return ratio;
}

int main(void)
{
	struct error error;
	double worst = 1;

	puts("Reference device beside the block alone, in million cycles a CPU second");
	puts(" block  device  ratio  workload");
	for (size_t i = 0; i < ARRAY_SIZE(workloads); i++) {
		double ratio = measure(workloads[i], &error);

		if (ratio < 0) {
			fprintf(stderr, "%s\n", error.text);
			return 2;
		}
		worst = MIN(worst, ratio);
	}
	printf("Worst ratio %.2f, aim %.2f or more: %s\n", worst, AIM,
	       worst >= AIM ? "met" : "MISSED");
	return worst < AIM;
}
