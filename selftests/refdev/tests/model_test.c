// SPDX-License-Identifier: GPL-2.0-or-later
/* The model alone. Every expected figure is worked out by hand from the settings. */
#include <math.h>

#include "kselftest_harness.h"
#include "refdev/measure.h"
#include "refdev/random.h"

#define WARM_CYCLES 20000
#define CYCLES 50000

/* The taps, summed over CYCLES after a warm-up. */
struct sums {
	double issues, bytes, overhead, completions, held, occupancy;
	double no_tag, no_credit, no_work, host, no_buffer;
	double writes, write_bytes, write_overhead, write_no_credit, write_no_work, write_host;
	double wait_nph, wait_ph, wait_pd, replay_rx, replay_tx, drops;
	double beats, engine_full;
	unsigned int rtt_min, rtt_max, overtakes;
	unsigned int broken; /* cycles that break a rule of the taps */
};

struct watch {
	unsigned int issued_at[SETTINGS_MAX_TAGS]; /* 0 while the tag is free */
	unsigned int in_flight, last_issued_at;
	struct sums sums;
};

static void add_taps(struct sums *sums, const struct block_taps *taps)
{
	sums->issues += taps->issue;
	sums->bytes += taps->issue_bytes;
	sums->overhead += taps->issue_overhead_bytes;
	sums->completions += taps->completions;
	sums->held += taps->completions_held;
	sums->occupancy += taps->occupancy;
	sums->no_tag += taps->stall_no_tag;
	sums->no_credit += taps->stall_no_credit;
	sums->no_work += taps->stall_no_work;
	sums->host += taps->stall_host;
	sums->no_buffer += taps->stall_no_buffer;
	sums->writes += taps->write;
	sums->write_bytes += taps->write_bytes;
	sums->write_overhead += taps->write_overhead_bytes;
	sums->write_no_credit += taps->write_stall_no_credit;
	sums->write_no_work += taps->write_stall_no_work;
	sums->write_host += taps->write_stall_host;
	sums->wait_nph += taps->credit_wait_nph;
	sums->wait_ph += taps->credit_wait_ph;
	sums->wait_pd += taps->credit_wait_pd;
	sums->replay_rx += taps->replay_rx_bytes;
	sums->replay_tx += taps->replay_tx_bytes;
	sums->drops += taps->drops;
	sums->beats += taps->completion_beat;
	sums->engine_full += taps->engine_full;
}

static void follow_tags(struct watch *watch, const struct block_taps *taps, unsigned int cycle)
{
	struct sums *sums = &watch->sums;

	sums->broken += taps->occupancy != watch->in_flight || taps->occupancy > taps->tag_limit;
	for (unsigned int lane = 0; lane < taps->retires; lane++) {
		unsigned int issued_at = watch->issued_at[taps->retire_tag[lane]];

		sums->broken += !issued_at;
		sums->rtt_min = MIN(sums->rtt_min, cycle - issued_at);
		sums->rtt_max = MAX(sums->rtt_max, cycle - issued_at);
		sums->overtakes += issued_at < watch->last_issued_at;
		watch->last_issued_at = issued_at;
		watch->issued_at[taps->retire_tag[lane]] = 0;
	}
	if (taps->issue) {
		sums->broken += watch->issued_at[taps->issue_tag] ||
				taps->issue_tag >= taps->tag_limit;
		watch->issued_at[taps->issue_tag] = cycle;
	}
	watch->in_flight += taps->issue - taps->retires;
}

static bool is_exclusive(const struct block_taps *taps)
{
	int read = taps->issue + taps->stall_no_tag + taps->stall_no_credit + taps->stall_no_work +
		   taps->stall_host + taps->stall_no_buffer;
	int write = taps->write + taps->write_stall_no_credit + taps->write_stall_no_work +
		    taps->write_stall_host;

	return read <= 1 && write <= 1;
}

static struct settings settings_from(const char *list)
{
	struct settings settings;
	struct error error;

	settings_init(&settings);
	if (settings_set_list(&settings, list, &error))
		ksft_exit_fail_msg("%s\n", error.text);
	return settings;
}

static struct sums run(const char *list)
{
	struct settings settings = settings_from(list);
	struct negotiated terms = config_space_at_reset(&settings);
	struct model *model = model_new();
	struct watch watch = { 0 };

	model_start(model, &settings, &terms);
	for (unsigned int cycle = 1; cycle <= WARM_CYCLES + CYCLES; cycle++) {
		struct block_taps taps = { 0 };

		model_step(model, &taps);
		add_taps(&watch.sums, &taps);
		follow_tags(&watch, &taps, cycle);
		watch.sums.broken += !is_exclusive(&taps);
		if (cycle == WARM_CYCLES)
			watch.sums = (struct sums){ .rtt_min = ~0U, .broken = watch.sums.broken };
	}
	model_free(model);
	return watch.sums;
}

static bool is_near(double value, double expected)
{
	if (fabs(value - expected) <= 0.01 * expected)
		return true;
	printf("# %g is not within 1%% of %g\n", value, expected);
	return false;
}

TEST(rates_follow_from_the_settings)
{
	static const struct {
		const char *settings;
		double gb_s;
	} cases[] = {
		{ "", 16.384 },
		{ "tags=128", 29.22 },
		{ "mps=128 request_limit=mps", 8.192 },
		{ "mps=128 transfer=512", 27.25 },
		{ "rtt_ns=1500", 10.92 },
		{ "tags=32", 8.192 },
		{ "ext_tags=0", 8.192 },
		{ "link=gen3x16 tags=128", 14.61 },
		{ "completer_gb_s=10 tags=128", 10 },
		{ "tags=32 depth=4", 1.024 },
		{ "tags=32 transfer=32", 1.024 },
		{ "nph=8", 10.24 },
		{ "read_share=0 ph=32 pd=256 credit_return_ns=400", 10.24 },
		{ "nph=14 jitter=5", 16.3 },
		{ "completion_buffer=8192", 8.192 },
		{ "host_accept=12.5", 8 },
		{ "sink_gb_s=9 tags=128", 9 },
		{ "replay=50 tags=128", 14.61 },
		{ "hidden_gb_s=15.2 tags=128", 15.2 },
		{ "transfer=512 tags=128", 29.22 },
		{ "link=gen1x1", 0.25 * 256 / 276 },
		{ "link=gen6x4 tags=256", 29.5 * 256 / 268 },
		{ "tags=128 link_overhead=10", 0.9 * 29.22 },
		{ "tags=128 completion_bytes=64", 31.508 * 64 / 84 },
		{ "read_share=0", 31.508 * 256 / 280 },
		{ "tags=512 transfer=32", 8 },
		{ "tags=512 rtt_ns=4000", 16.384 },
		{ "tags=512 rtt_ns=8000 ten_bit_tags=1", 16.384 },
		{ "read_share=25 tags=8", 4 * 2.048 },
		{ "read_share=50 ph=4", 2 * 5.12 },
		{ "offered_gb_s=3", 3 },
		{ "completion_buffer=1", 0.256 },
		{ "read_share=0 pd=1", 1.28 },
		{ "batch=16", 4096 / (1000 + 15 * 8.76) },
		{ "batch=16 think_ns=1000", 4096 / (2000 + 15 * 8.76) },
		{ "batch=16 depth=4", 1.024 },
		{ "batch=1 think_ns=1000 read_share=0", 0.256 },
		{ "batch=16 offered_gb_s=3", 3 },
		{ "engine_queue=8", 2.048 },
		{ "issue_cycles=8", 8 },
		{ "issue_cycles=8 read_share=50", 16 },
		{ "port_bytes=32", 8 },
		{ "port_bytes=96 tags=128", 256.0 / 12 },
		{ "port_bytes=128 completion_bytes=64 tags=128", 16 },
		{ "sink_gb_s=10 sink_pause_ns=400 sink_period_ns=1000 tags=128", 6 },
		{ "host_accept=12.5 core_pause_ns=512 core_period_ns=1024", 4 },
		{ "aspm=l1 wake_ns=3000 depth=1", 0.064 },
		{ "aspm=l1 sleep_ns=1100 depth=1", 0.256 },
		{ "aspm=l1 tags=128", 29.22 },
		{ "aspm=l0s wake_ns=280 depth=1", 0.2 },
	};
	struct model *model = model_new();

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		struct settings settings = settings_from(cases[i].settings);
		double gb_s = measure_rates(model, &settings, 5000).payload_gb_s;

		EXPECT_TRUE(is_near(gb_s, cases[i].gb_s))
		TH_LOG("with %s", cases[i].settings);
	}
	model_free(model);
}

/* Each run is 1 ms of a device that would carry 29.22 GB/s. */
TEST(any_part_can_hang_throttle_or_hiccup)
{
	static const char *const parts[] = { "supply", "engine", "core", "completer", "sink" };
	static const struct {
		const char *settings;
		double gb_s;
	} cases[] = {
		{ "slow_at_ns=500000", 29.22 / 2 },
		{ "slow_at_ns=500000 slow_gb_s=4", (29.22 + 4) / 2 },
		{ "slow_at_ns=100000 slow_for_ns=200000", 0.8 * 29.22 },
		{ "slow_at_ns=10000 slow_for_ns=100000 slow_period_ns=250000", 0.6 * 29.22 },
	};
	struct model *model = model_new();

	for (size_t i = 0; i < ARRAY_SIZE(parts) * ARRAY_SIZE(cases); i++) {
		size_t part = i / ARRAY_SIZE(cases), row = i % ARRAY_SIZE(cases);
		struct settings settings;
		char list[128];

		settings = settings_from(TEXT_SET(list, "tags=128 depth=128 slow=%s %s",
						  parts[part], cases[row].settings));
		EXPECT_TRUE(is_near(measure_run(model, &settings, 250000).payload_gb_s,
				    cases[row].gb_s))
		TH_LOG("with %s", list);
	}
	model_free(model);
}

TEST(each_hung_part_shows_in_its_own_way)
{
	struct sums engine = run("slow=engine slow_at_ns=9000");
	struct sums completer = run("slow=completer slow_at_ns=9000");

	EXPECT_EQ(run("slow=supply slow_at_ns=9000").no_work, CYCLES);
	EXPECT_EQ(run("slow=core slow_at_ns=9000").host, CYCLES);
	EXPECT_EQ(run("slow=sink slow_at_ns=9000").held, CYCLES);
	EXPECT_EQ(completer.no_tag, CYCLES);
	EXPECT_EQ(completer.held + completer.beats, 0);
	EXPECT_EQ(engine.issues + engine.no_work + engine.no_tag + engine.host, 0);
}

TEST(stopping_a_load_ends_its_hang)
{
	struct settings settings = settings_from("slow=sink");
	struct model *model = model_new();

	EXPECT_EQ(measure_run(model, &settings, 10000).payload_gb_s, 0);
	model_stop(model);
	EXPECT_FALSE(model_is_drained(model));
	for (unsigned int cycle = 0; cycle < 100; cycle++)
		model_step(model, &(struct block_taps){ 0 });
	EXPECT_TRUE(model_is_drained(model));
	model_free(model);
}

TEST(only_a_full_queue_raises_engine_full)
{
	struct sums sums = run("engine_queue=8");

	EXPECT_TRUE(is_near(sums.engine_full, CYCLES * 242.0 / 250));
	EXPECT_EQ(sums.no_tag + sums.no_credit + sums.no_work + sums.host + sums.no_buffer, 0);
	EXPECT_EQ(run("engine_queue=128").engine_full, 0);
	EXPECT_EQ(run("hidden_gb_s=8").engine_full, 0);
	EXPECT_EQ(run("issue_cycles=8").engine_full, 0);
}

TEST(the_receive_port_counts_its_beats)
{
	struct sums full_link = run("tags=128"), narrow = run("port_bytes=32");

	EXPECT_TRUE(is_near(full_link.beats, full_link.bytes / 1024));
	EXPECT_EQ(run("depth=1").beats, CYCLES / 250);
	EXPECT_EQ(run("depth=1 port_bytes=64").beats, 4 * CYCLES / 250);
	EXPECT_EQ(narrow.beats, CYCLES);
	EXPECT_EQ(narrow.held, 0);
}

TEST(unaligned_transfers_are_cut_at_pages_and_boundaries)
{
	/* 127 of the 1,024 starts cross a page. */
	struct sums short_reads = run("transfer=512 alignment=4");
	/* Seven starts in eight need a third request. */
	struct sums long_reads = run("transfer=1024 alignment=64 cut_bytes=512");
	struct sums writes = run("transfer=512 alignment=32 cut_bytes=256 read_share=0");

	EXPECT_TRUE(is_near(short_reads.bytes / short_reads.issues, 512 / (1 + 127.0 / 1024)));
	EXPECT_TRUE(is_near(long_reads.bytes / long_reads.issues, 1024 / 2.875));
	EXPECT_TRUE(is_near(writes.write_bytes / writes.writes, 512 / 2.875));
}

TEST(the_unloaded_round_trip_holds_serialisation_and_service)
{
	static const char *const lists[] = {
		"depth=1",
		"depth=1 transfer=1:50,4096:50 mrrs=4096 link=gen3x8",
		"depth=1 completer_gb_s=3 sink_gb_s=1.7 replay=33 completion_bytes=64",
		"depth=1 port_bytes=32",
	};

	for (size_t i = 0; i < ARRAY_SIZE(lists); i++) {
		struct sums sums = run(lists[i]);

		EXPECT_EQ(sums.rtt_min, 250);
		EXPECT_EQ(sums.rtt_max, 250);
		EXPECT_EQ(sums.issues, CYCLES / 250);
	}
}

TEST(jitter_spreads_round_trips_and_lets_reads_overtake)
{
	struct sums sums = run("jitter=20 tags=16 transfer=4");

	EXPECT_EQ(sums.rtt_min, 200);
	EXPECT_TRUE(is_near(sums.rtt_max, 300));
	EXPECT_GT(sums.overtakes, 0);
	EXPECT_EQ(run("").overtakes, 0);
}

TEST(each_limit_raises_its_own_stall)
{
	EXPECT_TRUE(is_near(run("").no_tag, CYCLES * 186.0 / 250));
	EXPECT_TRUE(is_near(run("depth=4").no_work, CYCLES * 246.0 / 250));
	EXPECT_TRUE(is_near(run("nph=8").no_credit, CYCLES * 42.0 / 50));
	EXPECT_TRUE(is_near(run("nph=8").wait_nph, CYCLES * 42.0 / 50));
	EXPECT_TRUE(is_near(run("completion_buffer=8192").no_buffer, CYCLES * 218.0 / 250));
	EXPECT_TRUE(is_near(run("host_accept=12.5").host, CYCLES * 7.0 / 8));
	EXPECT_TRUE(is_near(run("sink_gb_s=9").held, CYCLES));
	EXPECT_EQ(run("completer_gb_s=9").held, 0);
}

TEST(writes_wait_for_the_credit_that_they_lack_or_the_link)
{
	struct sums headers = run("read_share=0 ph=1"), data = run("read_share=0 ph=8 pd=16");
	struct sums link = run("read_share=0");

	EXPECT_TRUE(is_near(headers.write_no_credit, CYCLES * 49.0 / 50));
	EXPECT_EQ(headers.wait_ph, headers.write_no_credit);
	EXPECT_EQ(headers.wait_pd, 0);
	EXPECT_EQ(data.wait_pd, headers.wait_ph);
	EXPECT_EQ(data.wait_ph, 0);
	EXPECT_EQ(link.write_host + link.writes, CYCLES);
	EXPECT_EQ(link.no_work, CYCLES);
}

TEST(no_tap_sees_the_hidden_throttle)
{
	struct sums sums = run("hidden_gb_s=8");

	EXPECT_TRUE(is_near(sums.issues, CYCLES / 8.0));
	EXPECT_EQ(sums.no_tag + sums.no_credit + sums.no_work + sums.host + sums.no_buffer, 0);
}

TEST(replays_show_in_the_direction_that_they_take)
{
	struct sums sums = run("replay=20");

	EXPECT_TRUE(is_near(sums.replay_rx, sums.issues * 276 / 4));
	EXPECT_TRUE(is_near(sums.replay_tx, sums.issues * 24 / 4));
}

TEST(transfers_split_into_requests_and_completions)
{
	struct sums sums = run("transfer=1100 mps=128 read_share=50");

	EXPECT_TRUE(is_near(sums.bytes / sums.issues, 1100.0 / 3));
	EXPECT_TRUE(is_near(sums.completions / sums.issues, 9.0 / 3));
	EXPECT_TRUE(is_near(sums.write_bytes / sums.writes, 1100.0 / 9));
}

TEST(descriptors_and_status_are_requests_of_their_own)
{
	struct sums sums = run("transfer=64 overhead_bytes=32 read_share=50");

	EXPECT_TRUE(is_near(sums.bytes / sums.issues, 48));
	EXPECT_TRUE(is_near(sums.overhead / sums.bytes, 1.0 / 3));
	EXPECT_TRUE(is_near(sums.write_overhead / sums.write_bytes, 1.0 / 3));
	sums = run("transfer=64 overhead_bytes=32 overhead_every=2");
	EXPECT_TRUE(is_near(sums.overhead / sums.bytes, 1.0 / 5));
}

TEST(the_mix_holds_whichever_direction_is_stuck)
{
	struct sums reads = run("read_share=30 tags=16 depth=8000 transfer=64:20,256:80");
	struct sums writes = run("read_share=30 ph=8 depth=8000 transfer=64:20,256:80");

	EXPECT_TRUE(is_near(reads.bytes / (reads.bytes + reads.write_bytes), 0.3));
	EXPECT_TRUE(is_near(writes.bytes / (writes.bytes + writes.write_bytes), 0.3));
	EXPECT_TRUE(is_near(writes.write_bytes / writes.writes, 217.6));
}

TEST(offered_load_beyond_the_depth_is_dropped)
{
	struct sums over = run("offered_gb_s=32.768");

	EXPECT_EQ(run("offered_gb_s=16").drops, 0);
	EXPECT_TRUE(is_near(over.drops, over.issues));
}

TEST(random_settings_keep_the_rules_of_the_taps)
{
	static const char *const spices[] = {
		"tags=3",
		"tags=1024",
		"ten_bit_tags=1",
		"ext_tags=0",
		"jitter=90",
		"rtt_ns=4",
		"read_share=40",
		"transfer=1:30,5000:70",
		"nph=2",
		"ph=3",
		"pd=5",
		"completion_buffer=300",
		"host_accept=37",
		"sink_gb_s=2",
		"completer_gb_s=3",
		"overhead_bytes=700",
		"depth=2",
		"hidden_gb_s=5",
		"offered_gb_s=7",
		"link=gen6x16",
		"replay=30",
		"link=gen2x1",
		"mrrs=4096",
		"completion_bytes=64",
		"batch=5",
		"alignment=4",
		"engine_queue=2",
		"issue_cycles=3",
		"port_bytes=24",
		"sink_pause_ns=3000",
		"core_pause_ns=700",
		"aspm=l0s",
		"slow=completer slow_for_ns=5000 slow_period_ns=30000",
	};
	struct random random = random_seeded(1, 0);

	for (unsigned int round = 0; round < 100; round++) {
		char list[512] = "";
		struct sums sums;

		for (size_t i = 0; i < ARRAY_SIZE(spices); i++)
			if (random_unit(&random) < 0.25)
				TEXT_ADD(list, "%s ", spices[i]);
		sums = run(list);
		EXPECT_TRUE(!sums.broken && sums.issues > 0)
		TH_LOG("with %s", list);
	}
}

TEST_HARNESS_MAIN
