// SPDX-License-Identifier: GPL-2.0-or-later
/* build/refdev --serve, with this test in QEMU's place. */
#include <linux/pci_regs.h>
#include <stdint.h>
#include <sys/socket.h>

#include "kselftest_harness.h"
#include "perf_evidence.h"
#include "refdev/control_regs.h"

#define BLOCK 0xfe000000U
#define CONTROL 0xfd000000U
#define EXPRESS 0x40
#define DEVCTL (EXPRESS + PCI_EXP_DEVCTL)
#define TIMEOUT_S 300

enum {
	MEMORY_MAP = 0,
	CONFIG_WRITE = 2,
	CONFIG_READ,
	BAR_WRITE,
	BAR_READ,
	RESET = 7
};

struct peer {
	int fd;
	pid_t pid;
	char text[CONTROL_TEXT_BYTES];
};

static uint64_t ask(struct peer *peer, uint64_t command, const void *body, size_t bytes)
{
	uint64_t message[5] = { command, bytes }, reply[3];

	memcpy(&message[2], body, bytes);
	if (send(peer->fd, message, 16 + bytes, 0) < 0 ||
	    recv(peer->fd, reply, sizeof(reply), MSG_WAITALL) != sizeof(reply) || reply[0] != 1 ||
	    reply[1] != 8)
		abort();
	return reply[2];
}

static uint32_t config_read(struct peer *peer, uint32_t offset, uint32_t bytes)
{
	return ask(peer, CONFIG_READ, (uint32_t[]){ offset, 0, bytes }, 12);
}

static void config_write(struct peer *peer, uint32_t offset, uint32_t bytes, uint32_t value)
{
	ask(peer, CONFIG_WRITE, (uint32_t[]){ offset, value, bytes }, 12);
}

static uint32_t read32(struct peer *peer, uint32_t address)
{
	return ask(peer, BAR_READ, (uint64_t[]){ address, 0, 4 }, 24);
}

static void write32(struct peer *peer, uint32_t address, uint32_t value)
{
	ask(peer, BAR_WRITE, (uint64_t[]){ address, value, 4 }, 24);
}

static void map_bars(struct peer *peer, unsigned int bar)
{
	config_write(peer, PCI_BASE_ADDRESS_0 + 4 * bar, 4, BLOCK);
	config_write(peer, PCI_BASE_ADDRESS_0 + 4 * CONTROL_BAR, 4, CONTROL);
	config_write(peer, PCI_COMMAND, 2, PCI_COMMAND_MEMORY);
}

static void start(struct peer *peer, const char *first, const char *second)
{
	char fd[16];
	int pair[2];

	if (socketpair(AF_UNIX, SOCK_STREAM, 0, pair))
		abort();
	snprintf(fd, sizeof(fd), "%d", pair[1]);
	peer->fd = pair[0];
	peer->pid = fork();
	if (!peer->pid) {
		close(pair[0]);
		execl("build/refdev", "refdev", "--set", first, "--set", second, "--serve", fd,
		      NULL);
		_exit(127);
	}
	close(pair[1]);
}

/* Returns the wait status of a device whose socket has closed. */
static int stop(struct peer *peer)
{
	int status = -1;

	close(peer->fd);
	waitpid(peer->pid, &status, 0);
	return status;
}

/* Returns true if it worked. The reply is in @peer->text. */
static bool command(struct peer *peer, enum control_command id, const char *text)
{
	uint32_t words[64] = { 0 };

	snprintf((char *)words, sizeof(words), "%s", text);
	for (unsigned int i = 0; i < ARRAY_SIZE(words); i++)
		write32(peer, CONTROL + CONTROL_TEXT + 4 * i, words[i]);
	write32(peer, CONTROL + CONTROL_COMMAND, id);
	for (unsigned int i = 0; i < ARRAY_SIZE(words); i++)
		words[i] = read32(peer, CONTROL + CONTROL_TEXT + 4 * i);
	memcpy(peer->text, words, sizeof(words));
	return !read32(peer, CONTROL + CONTROL_FAILED);
}

static uint64_t count(struct peer *peer, const char *key)
{
	command(peer, CONTROL_COUNTS, "");
	return strtoull(strstr(peer->text, key) + strlen(key), NULL, 10);
}

static uint32_t counter(struct peer *peer, enum perf_evidence_counter id)
{
	write32(peer, BLOCK + PERF_EVIDENCE_REG_COMMAND, PERF_EVIDENCE_COMMAND_SNAPSHOT);
	return read32(peer, BLOCK + PERF_EVIDENCE_REG_COUNTER(id));
}

static void run_load(struct peer *peer, const char *settings, bool polled)
{
	write32(peer, CONTROL + CONTROL_CYCLES_LO, 100000);
	if (!command(peer, CONTROL_START, settings))
		abort();
	while (read32(peer, CONTROL + CONTROL_STATE) != LOAD_DONE) {
		if (polled)
			counter(peer, PERF_EVIDENCE_CYCLES);
		else
			usleep(20000);
	}
}

FIXTURE(served)
{
	struct peer peer;
};

FIXTURE_SETUP(served)
{
	start(&self->peer, "tags=64", "mps=256");
	map_bars(&self->peer, 0);
}

FIXTURE_TEARDOWN(served)
{
	EXPECT_EQ(stop(&self->peer), 0);
}

TEST_F_TIMEOUT(served, it_is_an_express_endpoint_with_two_bars, TIMEOUT_S)
{
	struct peer *peer = &self->peer;

	EXPECT_EQ(config_read(peer, PCI_VENDOR_ID, 4), 0x10f01af4);
	EXPECT_EQ(config_read(peer, PCI_CAPABILITY_LIST, 1), EXPRESS);
	EXPECT_EQ(config_read(peer, EXPRESS, 4), 0x00028010);
	EXPECT_EQ(config_read(peer, EXPRESS + PCI_EXP_LNKSTA, 2), 0x104);
	EXPECT_EQ(config_read(peer, 0xfffffffe, 4), 0);
	EXPECT_EQ(read32(peer, BLOCK), PERF_EVIDENCE_MAGIC);
	EXPECT_EQ(read32(peer, CONTROL), CONTROL_MAGIC_VALUE);
	config_write(peer, PCI_BASE_ADDRESS_0, 4, ~0U);
	config_write(peer, PCI_BASE_ADDRESS_1, 4, ~0U);
	EXPECT_EQ(config_read(peer, PCI_BASE_ADDRESS_0, 4), 0xfffff000);
	EXPECT_EQ(config_read(peer, PCI_BASE_ADDRESS_1, 4), 0);
}

TEST_F_TIMEOUT(served, a_message_may_come_in_pieces_and_some_need_no_reply, TIMEOUT_S)
{
	const uint64_t message[2 + 24] = { MEMORY_MAP, 24 * 8 };

	for (size_t i = 0; i < sizeof(message); i++)
		ASSERT_EQ(send(self->peer.fd, (const char *)message + i, 1, 0), 1);
	EXPECT_EQ(read32(&self->peer, BLOCK), PERF_EVIDENCE_MAGIC);
}

TEST_F_TIMEOUT(served, a_load_is_the_same_whether_or_not_it_is_watched, TIMEOUT_S)
{
	static const char settings[] = "jitter=20 transfer=64:50,512:50 read_share=60";
	struct peer *peer = &self->peer;
	uint64_t bytes, writes, cycles;

	run_load(peer, settings, false);
	bytes = count(peer, "bytes=");
	writes = count(peer, "writes=");
	cycles = count(peer, "cycles=");
	EXPECT_EQ(count(peer, "bar_reads="), 0);
	EXPECT_GT(writes, 0);
	run_load(peer, settings, true);
	EXPECT_GT(count(peer, "bar_reads="), 0);
	EXPECT_EQ(count(peer, "bytes="), bytes);
	EXPECT_EQ(count(peer, "writes="), writes);
	EXPECT_EQ(count(peer, "cycles="), cycles);
	EXPECT_EQ(counter(peer, PERF_EVIDENCE_BYTES_RETIRED), 2 * bytes);
	EXPECT_EQ(counter(peer, PERF_EVIDENCE_OCCUPANCY), 0);
}

TEST_F_TIMEOUT(served, the_engine_obeys_config_space, TIMEOUT_S)
{
	struct peer *peer = &self->peer;

	config_write(peer, DEVCTL, 2, 0); /* 128 bytes, and 32 tags */
	run_load(peer, "", false);
	EXPECT_EQ(count(peer, "bytes=") / count(peer, "requests="), 128);
	EXPECT_EQ(counter(peer, PERF_EVIDENCE_OCCUPANCY_MAX), 32);
}

TEST_F_TIMEOUT(served, a_function_level_reset_spares_only_the_payload_size, TIMEOUT_S)
{
	struct peer *peer = &self->peer;

	ASSERT_TRUE(command(peer, CONTROL_START, ""));
	write32(peer, BLOCK + PERF_EVIDENCE_REG_COOKIE, 7);
	config_write(peer, DEVCTL, 2, PCI_EXP_DEVCTL_BCR_FLR | PCI_EXP_DEVCTL_PAYLOAD_512B);
	EXPECT_EQ(config_read(peer, DEVCTL, 2), 0x2150);
	EXPECT_EQ(read32(peer, BLOCK), ~0U);
	map_bars(peer, 0);
	EXPECT_EQ(read32(peer, BLOCK + PERF_EVIDENCE_REG_COOKIE), 0);
	EXPECT_EQ(read32(peer, CONTROL + CONTROL_STATE), LOAD_ABORTED);
	EXPECT_EQ(counter(peer, PERF_EVIDENCE_REQUESTS_RETIRED), 0);
	ask(peer, RESET, "", 0);
	EXPECT_EQ(config_read(peer, DEVCTL, 2), 0x2130);
}

TEST_F_TIMEOUT(served, a_fault_lasts_until_it_is_cleared, TIMEOUT_S)
{
	struct peer *peer = &self->peer;

	ASSERT_TRUE(command(peer, CONTROL_FAULT, "fault=dead"));
	run_load(peer, "", false);
	EXPECT_EQ(read32(peer, BLOCK), ~0U);
	ASSERT_TRUE(command(peer, CONTROL_FAULT, "fault=retrain"));
	EXPECT_EQ(config_read(peer, EXPRESS + PCI_EXP_LNKSTA, 2), 0x84);
	ASSERT_TRUE(command(peer, CONTROL_FAULT, "fault=none"));
	EXPECT_EQ(config_read(peer, EXPRESS + PCI_EXP_LNKSTA, 2), 0x104);
	run_load(peer, "fault=dead", false);
	EXPECT_EQ(read32(peer, BLOCK), PERF_EVIDENCE_MAGIC);
}

TEST_F_TIMEOUT(served, a_load_cannot_change_the_device, TIMEOUT_S)
{
	struct peer *peer = &self->peer;

	EXPECT_FALSE(command(peer, CONTROL_START, "tags=8"));
	EXPECT_NE(strstr(peer->text, "tags is fixed"), NULL);
	EXPECT_FALSE(command(peer, CONTROL_FAULT, "fault=unlatched"));
	EXPECT_FALSE(command(peer, CONTROL_START, "depth=0"));
	EXPECT_EQ(read32(peer, CONTROL + CONTROL_STATE), LOAD_DONE);
}

TEST(the_block_can_move)
{
	struct peer peer;

	start(&peer, "bar=2", "bar_offset=0x3000");
	map_bars(&peer, 2);
	EXPECT_EQ(read32(&peer, BLOCK), 0);
	EXPECT_EQ(read32(&peer, BLOCK + 0x3000), PERF_EVIDENCE_MAGIC);
	EXPECT_EQ(stop(&peer), 0);
}

TEST_HARNESS_MAIN
