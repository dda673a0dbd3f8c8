// SPDX-License-Identifier: GPL-2.0-or-later
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>

#include "mailbox.h"
#include "pcie/address.h"

#define DEVICES "/sys/bus/pci/devices/"

static uint32_t read32(const struct mailbox *mailbox, uint32_t offset)
{
	return __atomic_load_n(&mailbox->registers[offset / 4], __ATOMIC_ACQUIRE);
}

static void write32(struct mailbox *mailbox, uint32_t offset, uint32_t value)
{
	__atomic_store_n(&mailbox->registers[offset / 4], value, __ATOMIC_RELEASE);
}

static bool has_id(const char *folder, const char *name, unsigned long id)
{
	char path[PATH_MAX], line[16];
	FILE *file = fopen(TEXT_SET(path, "%s/%s", folder, name), "re");
	bool found;

	if (!file)
		return false;
	found = fgets(line, sizeof(line), file) && strtoul(line, NULL, 16) == id;
	fclose(file);
	return found;
}

static bool is_reference_device(const char *folder)
{
	return has_id(folder, "vendor", REFDEV_VENDOR_ID) &&
	       has_id(folder, "subsystem_vendor", REFDEV_VENDOR_ID) &&
	       has_id(folder, "subsystem_device", REFDEV_SUBSYSTEM_ID);
}

/* Counts the reference devices that match @pattern, and names the control BAR of the last. */
static unsigned int find_bar(const char *pattern, char *path, size_t size)
{
	unsigned int count = 0;
	glob_t folders;

	if (glob(pattern, 0, NULL, &folders))
		return 0;
	for (size_t i = 0; i < folders.gl_pathc; i++) {
		if (is_reference_device(folders.gl_pathv[i])) {
			text_set(path, size, "%s/resource%d", folders.gl_pathv[i], CONTROL_BAR);
			count++;
		}
	}
	globfree(&folders);
	return count;
}

int mailbox_open(struct mailbox *mailbox, const char *address, struct error *error)
{
	char pattern[PATH_MAX] = DEVICES "*", path[PATH_MAX];
	struct address parsed;
	unsigned int count;

	if (address) {
		if (address_parse(address, &parsed, error))
			return -1;
		TEXT_SET(pattern, DEVICES "%s", address_format(parsed).text);
	}
	count = find_bar(pattern, path, sizeof(path));
	if (!count)
		return error_set(error, "no reference device%s%s; refload runs under selftests/vm",
				 address ? " at " : "", address ? address : "");
	if (count > 1)
		return error_set(error, "%u reference devices; choose one with --device", count);
	mailbox->fd = open(path, O_RDWR | O_CLOEXEC);
	if (mailbox->fd < 0)
		return error_set(error, "cannot open %s: %s; run as root", path, strerror(errno));
	mailbox->registers =
		mmap(NULL, CONTROL_BAR_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, mailbox->fd, 0);
	if (mailbox->registers == MAP_FAILED)
		return error_set(error, "cannot map %s: %s", path, strerror(errno));
	return 0;
}

static void write_text(struct mailbox *mailbox, const char *text)
{
	size_t length = strlen(text);

	for (uint32_t done = 0, word; done <= length; done += sizeof(word)) {
		memcpy(&word, text + done, sizeof(word));
		write32(mailbox, CONTROL_TEXT + done, word);
	}
}

static void read_text(const struct mailbox *mailbox, char *text)
{
	for (uint32_t done = 0, word; done < CONTROL_TEXT_BYTES; done += sizeof(word)) {
		word = read32(mailbox, CONTROL_TEXT + done);
		memcpy(text + done, &word, sizeof(word));
		if (memchr(&word, 0, sizeof(word)))
			break;
	}
	text[CONTROL_TEXT_BYTES - 1] = '\0';
}

static int exchange(struct mailbox *mailbox, struct mailbox_message *message, struct error *error)
{
	if (read32(mailbox, CONTROL_MAGIC) != CONTROL_MAGIC_VALUE)
		return error_set(
			error,
			"the device does not answer; it is in reset, or its memory space is disabled");
	write_text(mailbox, message->text);
	write32(mailbox, CONTROL_CYCLES_LO, message->cycles);
	write32(mailbox, CONTROL_CYCLES_HI, message->cycles >> 32);
	write32(mailbox, CONTROL_COMMAND, message->command);
	read_text(mailbox, message->text);
	return read32(mailbox, CONTROL_FAILED) ? error_set(error, "%s", message->text) : 0;
}

int mailbox_send(struct mailbox *mailbox, struct mailbox_message *message, struct error *error)
{
	int result;

	if (flock(mailbox->fd, LOCK_EX))
		return error_set(error, "cannot lock the device: %s", strerror(errno));
	result = exchange(mailbox, message, error);
	flock(mailbox->fd, LOCK_UN);
	return result;
}

uint32_t mailbox_state(const struct mailbox *mailbox)
{
	return read32(mailbox, CONTROL_STATE);
}
