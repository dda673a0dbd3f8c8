// SPDX-License-Identifier: GPL-2.0-or-later
/* The watch on a made-up sysfs, for what QEMU cannot show; and commands that go wrong. */
#include <kselftest_harness.h>
#include <limits.h>

#include "inspect/benchmark_run.h"

static const struct address card = { 0, 1, 0 }, port = { 0, 0, 8 };
static struct benchmark benchmark;
static struct host_facts facts;
static struct error error;

FIXTURE(host)
{
	char sysfs[64];
	struct host_watch *watch;
};

/* Runs @script in the made-up sysfs, where $card and $port are the functions' folders. */
static int change(const char *sysfs, const char *script)
{
	char command[2048];

	return system(TEXT_SET(
		command,
		"set -e; cd %s; port=pci/0000:00:01.0 card=pci/0000:00:01.0/0000:01:00.0; %s",
		sysfs, script));
}

FIXTURE_SETUP(host)
{
	ASSERT_NE(NULL, mkdtemp(TEXT_SET(self->sysfs, "/tmp/host_test.XXXXXX")));
	ASSERT_EQ(
		0,
		change(self->sysfs,
		       "mkdir -p $card/link bus/pci/devices\n"
		       "ln -s $PWD/$port $PWD/$card bus/pci/devices\n"
		       "head -c 64 /dev/zero | tee $port/config >$card/config\n"
		       "printf 'RxErr 7\\nBadTLP 1\\nNonFatalErr 0\\n' >$port/aer_dev_correctable\n"
		       "cp $port/aer_dev_correctable $card\n"
		       "echo -1 >$card/numa_node; echo 16 >$card/current_link_width"));
	self->watch = host_watch_start(self->sysfs, card);
}

FIXTURE_TEARDOWN(host)
{
	host_watch_free(self->watch);
	EXPECT_EQ(0, change(self->sysfs, "rm -r $PWD"));
}

TEST_F(host, what_is_missing_is_unknown)
{
	host_watch_facts(self->watch, &facts);
	EXPECT_EQ(IOMMU_NONE, facts.iommu);
	EXPECT_EQ(STATE_UNKNOWN, facts.aspm);
	EXPECT_EQ(0, facts.nodes | facts.device_nodes | facts.cpu_nodes);
	ASSERT_EQ(0, change(self->sysfs, "mkdir $card/iommu_group; rm $port/aer_dev_correctable"));
	host_watch_facts(self->watch, &facts);
	EXPECT_EQ(IOMMU_UNKNOWN, facts.iommu);
	EXPECT_FALSE(facts.counts_errors);
}

TEST_F(host, settings_are_read)
{
	ASSERT_EQ(0, change(self->sysfs,
			    "mkdir $card/iommu_group; echo identity >$card/iommu_group/type\n"
			    "echo 3 >$card/numa_node; echo 1 >$card/link/l1_aspm"));
	host_watch_facts(self->watch, &facts);
	EXPECT_EQ(IOMMU_IDENTITY, facts.iommu);
	EXPECT_EQ(8, facts.device_nodes);
	EXPECT_EQ(STATE_ON, facts.aspm);
}

TEST_F(host, only_new_link_errors_count_at_both_ends)
{
	ASSERT_EQ(0, change(self->sysfs,
			    "sed -i 's/TLP 1/TLP 6/; s/Err 0/Err 9/' $port/aer_dev_correctable\n"
			    "sed -i 's/7/9/' $card/aer_dev_correctable"));
	host_watch_facts(self->watch, &facts);
	EXPECT_EQ(7, facts.link_errors);
	EXPECT_EQ(BIT(LINK_ERROR_RECEIVER) | BIT(LINK_ERROR_BAD_TLP), facts.error_kinds);
	EXPECT_TRUE(address_equal(port, facts.errors_at));
}

TEST_F(host, the_link_is_that_under_load)
{
	ASSERT_EQ(0, change(self->sysfs, "echo 2.5 GT/s PCIe >$card/current_link_speed"));
	host_watch_links(self->watch);
	host_watch_links(self->watch);
	ASSERT_EQ(0, change(self->sysfs, "echo 16.0 GT/s PCIe >$card/current_link_speed"));
	host_watch_links(self->watch);
	EXPECT_EQ(4, host_watch_link(self->watch, card, 1e9).generation);
	ASSERT_EQ(0, change(self->sysfs, "echo 5.0 GT/s PCIe >$card/current_link_speed"));
	host_watch_links(self->watch);
	host_watch_links(self->watch);
	EXPECT_EQ(2, host_watch_link(self->watch, card, 7e9).generation);
	EXPECT_EQ(4, host_watch_link(self->watch, card, 9e9).generation);
}

static int run(struct host_watch *watch, char *script)
{
	return benchmark_run((char *[]){ "sh", "-c", script, NULL }, watch,
			     &(struct benchmark_choice){}, &benchmark, &error);
}

TEST_F(host, a_command_gives_its_rate_on_either_stream)
{
	ASSERT_EQ(0, run(self->watch, "echo 2 GB/s; echo 4 GB/s >&2"));
	EXPECT_EQ(3000, (int)(benchmark_mean(&benchmark) / 1e6));
}

TEST_F(host, a_command_that_goes_wrong_gives_no_rate)
{
	static char *const cases[][2] = {
		{ "echo 2 GB/s; exit 3", "status 3" },
		{ "true", "no rate" },
		{ "cat /dev/zero", "printed data" },
		{ "echo 2 GB/s; kill $PPID; exec sleep 60", "was stopped" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		EXPECT_EQ(-1, run(self->watch, cases[i][0]));
		EXPECT_NE(NULL, strstr(error.text, cases[i][1]));
	}
}

TEST_HARNESS_MAIN
