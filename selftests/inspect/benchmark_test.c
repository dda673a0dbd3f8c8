// SPDX-License-Identifier: GPL-2.0-or-later
/* Benchmarks' output gives the right rate, however it was saved; a part of it gives no other. */
#include <kselftest_harness.h>
#include <math.h>
#include <sys/mman.h>

#include "metrics/benchmark.h"
#include "refdev/random.h"

#define MIB 0x1p20
#define ROUNDS 20
#define TEXT_BYTES 32768

static const struct address gpu = { 0, 3, 0 }, second_gpu = { 0, 4, 0 }, root = { 0, 0x5d, 0 };

static const struct sample {
	const char *file;
	struct benchmark_choice choice;
	double rate;
	enum dma_direction direction;
	size_t runs;
} samples[] = {
	{ "fio.txt", {}, 628e6, DIRECTION_WRITE, 1 },
	{ "fio-mixed.json", {}, 2022838564, DIRECTION_BOTH, 1 },
	{ "fio-mixed.json", { .direction = DIRECTION_READ }, 605020753, DIRECTION_READ, 1 },
	{ "fio-two-phases.json", {}, 3105398153, DIRECTION_WRITE, 1 },
	{ "fio-two-phases.json", { .transfer_bytes = 16384 }, 710496574, DIRECTION_WRITE, 1 },
	{ "iperf3-parallel.txt", {}, 6.95e9 / 8, DIRECTION_READ, 1 },
	{ "iperf3-bytes.txt", {}, 912 * MIB, DIRECTION_READ, 1 },
	{ "iperf3-bidir.json", { .direction = DIRECTION_WRITE }, 717701182, DIRECTION_WRITE, 1 },
	{ "dd-progress.txt", {}, 163840000 / 3.19266, DIRECTION_UNKNOWN, 1 },
	{ "dd-decimal-comma.txt",
	  { .direction = DIRECTION_READ },
	  8589934592 / 2.64718,
	  DIRECTION_READ,
	  1 },
	{ "nvbandwidth.json",
	  { DIRECTION_WRITE, .device = &second_gpu },
	  9.11873e9,
	  DIRECTION_WRITE,
	  1 },
	{ "nvbandwidth.txt", { .device = &gpu }, 43.75e9, DIRECTION_BOTH, 1 },
	{ "ib-write-mb.txt", {}, 23217.44 * MIB, DIRECTION_READ, 1 },
	{ "perf-iostat.txt", { .device = &gpu }, 2000 * MIB, DIRECTION_READ, 1 },
	{ "perf-iostat.txt", { 0, 0, &gpu, &root }, 700 * MIB / 10.005, DIRECTION_WRITE, 1 },
	/* A part of these is a whole, shorter output. */
	{ "ib-write-all-sizes.txt", { .transfer_bytes = 1024 }, 5009.77 * MIB, DIRECTION_READ, 1 },
	{ "column-mixed-units.txt", {}, 3199923861, DIRECTION_UNKNOWN, 5 },
};

#define DIVISIBLE_SAMPLES 2

static struct benchmark benchmark;
static struct error error;

static const char *load(const char *name)
{
	static char text[TEXT_BYTES];
	FILE *file = fopen(TEXT_SET(text, "selftests/inspect/benchmarks/%s", name), "r");

	if (!file)
		abort();
	text[fread(text, 1, sizeof(text) - 1, file)] = '\0';
	fclose(file);
	return text;
}

static int read_text(const char *text, size_t length, struct benchmark_choice choice)
{
	int fd = memfd_create("benchmark", 0), status;
	char name[32];

	if (write(fd, text, length) != (ssize_t)length)
		abort();
	status = benchmark_read_file(TEXT_SET(name, "/proc/self/fd/%d", fd), &choice, &benchmark,
				     &error);
	close(fd);
	return status;
}

static bool gives(const char *text, const struct sample *sample, size_t copies)
{
	if (read_text(text, strlen(text), sample->choice)) {
		printf("# %s: %s\n", sample->file, error.text);
		return false;
	}
	if (fabs(benchmark_mean(&benchmark) / sample->rate - 1) < 0.000001 &&
	    benchmark.direction == sample->direction && benchmark.count == copies * sample->runs)
		return true;
	printf("# %s: %.0f in %zu runs\n", sample->file, benchmark_mean(&benchmark),
	       benchmark.count);
	return false;
}

static bool refuses(const char *text, struct benchmark_choice choice, const char *cause)
{
	return read_text(text, strlen(text), choice) && strstr(error.text, cause);
}

TEST(each_gives_its_rate)
{
	for (size_t i = 0; i < ARRAY_SIZE(samples); i++)
		EXPECT_TRUE(gives(load(samples[i].file), &samples[i], 1));
}

static void paste(char *out, const char *text, struct random *random)
{
	static const char *const starts[] = { "", "    ", "> ", "\t" };
	static const char *const ends[] = { "\n", "\r\n", "\n\n", "\t\n" };
	const char *start = starts[(int)(4 * random_unit(random))],
		   *end = ends[(int)(4 * random_unit(random))];
	const char *space = random_unit(random) < 0.3 ? "\u00a0" : " ";

	for (out = stpcpy(out + strlen(out), start); *text; text++)
		if (*text == '\n')
			out = stpcpy(stpcpy(out, end), start);
		else if (*text == ' ')
			out = stpcpy(out, space);
		else
			*out++ = *text;
	strcpy(out, "\n");
}

TEST(pasted_and_repeated)
{
	static char text[4 * TEXT_BYTES];

	for (size_t i = 0; i < ARRAY_SIZE(samples); i++)
		for (int round = 0; round < ROUNDS; round++) {
			struct random random = random_seeded(round, i);
			size_t copies = 1 + round % 3;

			TEXT_SET(text, "%s", round % 2 ? "$ ./run\n```\n" : "");
			for (size_t copy = 0; copy < copies; copy++)
				paste(text, load(samples[i].file), &random);
			ASSERT_TRUE(gives(text, &samples[i], copies));
		}
}

TEST(cut_short)
{
	for (size_t i = 0; i < ARRAY_SIZE(samples) - DIVISIBLE_SAMPLES; i++) {
		const char *text = load(samples[i].file);
		struct random random = random_seeded(0, i);

		/* What perf iostat ran has its own whole result before the table. */
		size_t least = strstr(text, "Inbound") ? strstr(text, "Inbound") - text + 20 : 0;

		for (int round = 0; round < 4 * ROUNDS; round++) {
			size_t length = least + (size_t)(sqrt(random_unit(&random)) *
							 (strlen(text) - least));

			if (read_text(text, length, samples[i].choice))
				continue;
			ASSERT_TRUE(fabs(benchmark.rate[0] / samples[i].rate - 1) < 0.01)
			TH_LOG("%s, cut at %zu", samples[i].file, length);
		}
	}
}

TEST(refusals_name_their_cause)
{
	const struct benchmark_choice any = {};

	EXPECT_TRUE(refuses("6310\n6520\n", any, "has no unit"));
	EXPECT_TRUE(refuses("3 GB/s\n3 gb/s\n", any, "rate 2: \"3 gb/s\" is ambiguous"));
	EXPECT_TRUE(refuses("nothing\n", any, "holds no rate"));
	EXPECT_TRUE(refuses(load("ib-write-latency.txt"), any, "latency test"));
	EXPECT_TRUE(refuses(load("nvbandwidth.json"), any, "several devices"));
	EXPECT_TRUE(refuses(load("nvbandwidth.json"), (struct benchmark_choice){ .device = &gpu },
			    "--direction"));
	EXPECT_TRUE(refuses(load("nvbandwidth.json"), (struct benchmark_choice){ .device = &root },
			    "no rate for 0000:5d"));
	EXPECT_TRUE(refuses(load("fio.txt"),
			    (struct benchmark_choice){ .direction = DIRECTION_READ },
			    "but one for write"));
	EXPECT_TRUE(refuses(load("ib-write-all-sizes.txt"),
			    (struct benchmark_choice){ .transfer_bytes = 1000 },
			    "none of its sizes"));
	EXPECT_TRUE(refuses("{\"fio version\":\"3\",\"jobs\":[{\"groupid\":0,\"error\":5}]}", any,
			    "error 5"));
	EXPECT_TRUE(refuses("Connecting to host a\niperf3: interrupt - the client has terminated\n",
			    any, "interrupt"));
	EXPECT_TRUE(refuses("READ: bw=1MiB/s (1049kB/s), io\n9 bytes copied, 1.5 s, 6 B/s\n", any,
			    "both fio and dd"));
}

TEST(the_far_end_goes_the_other_way)
{
	static const char *const texts[] = {
		"Connecting to host a\nReverse mode, remote host a is sending\n"
		"[  5] 0.00-1.00 sec 1 GBytes 9 Gbits/sec 0 sender\n"
		"[  5] 0.00-1.00 sec 1 GBytes 8 Gbits/sec receiver\n",
		"Accepted connection from a\n[  5] 0.00-1.00 sec 1 GBytes 8 Gbits/sec receiver\n",
		"* Waiting for client to connect... *\nRDMA_Write BW Test\n"
		"#bytes BW average[Gb/sec]\n4096 10 9 8 0.2\n",
	};
	const struct sample expected = { "text", {}, 1e9, DIRECTION_WRITE, 1 };

	for (size_t i = 0; i < ARRAY_SIZE(texts); i++)
		EXPECT_TRUE(gives(texts[i], &expected, 1));
}

TEST_HARNESS_MAIN
