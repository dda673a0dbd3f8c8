// SPDX-License-Identifier: GPL-2.0-or-later
#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "inspect/lspci_hex.h"

/* libpci sees one function at a time, so repeated and unknown addresses do not trouble it. */
#define HEADER "00:00.0 -\n"
#define ROW_TEXT_BYTES (sizeof("ff0:\n") + (size_t)3 * CONFIG_ROW_BYTES)

void hex_dump_add(struct hex_dump *dump, unsigned int row, const uint8_t bytes[CONFIG_ROW_BYTES])
{
	static const uint8_t zeros[CONFIG_ROW_BYTES];

	memcpy(dump->bytes[row], bytes, CONFIG_ROW_BYTES);
	dump->rows[row] = memcmp(bytes, zeros, sizeof(zeros)) ? ROW_GIVEN : ROW_ZERO;
	dump->end = row + 1;
}

void hex_dump_clear(struct hex_dump *dump)
{
	memset(dump->rows, ROW_MISSING, dump->end);
	dump->end = 0;
}

int hex_scratch_open(struct error *error)
{
	int fd = memfd_create("lspci", MFD_CLOEXEC);

	return fd < 0 ? error_set(error, "cannot make a memfd: %s", strerror(errno)) : fd;
}

static char *put_hex(char *out, unsigned int value, int digits)
{
	while (digits--)
		*out++ = "0123456789abcdef"[value >> 4 * digits & 15];
	return out;
}

static int write_text(const struct hex_dump *dump, int scratch, struct error *error)
{
	char text[sizeof(HEADER) + CONFIG_ROWS * ROW_TEXT_BYTES], *out = stpcpy(text, HEADER);

	for (unsigned int row = 0; row < dump->end; row++) {
		if (dump->rows[row] != ROW_GIVEN)
			continue;
		out = put_hex(out, row * CONFIG_ROW_BYTES, 3);
		*out++ = ':';
		for (unsigned int i = 0; i < CONFIG_ROW_BYTES; i++) {
			*out++ = ' ';
			out = put_hex(out, dump->bytes[row][i], 2);
		}
		*out++ = '\n';
	}
	if (pwrite(scratch, text, out - text, 0) != out - text || ftruncate(scratch, out - text))
		return error_set(error, "cannot write to a memfd: %s", strerror(errno));
	return 0;
}

int hex_dump_decode(const struct hex_dump *dump, int scratch, struct function *function,
		    struct error *error)
{
	struct pci_access *access;
	char name[32];

	if (write_text(dump, scratch, error))
		return -1;
	access = config_access_new(PCI_ACCESS_DUMP);
	pci_set_param(access, "dump.name", TEXT_SET(name, "/proc/self/fd/%d", scratch));
	pci_init(access);
	config_decode(access->devices, dump->rows, function);
	pci_cleanup(access);
	for (unsigned int row = 0; row < dump->end; row++)
		function->dump_bytes += dump->rows[row] == ROW_MISSING ? 0 : CONFIG_ROW_BYTES;
	return 0;
}
