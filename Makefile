# SPDX-License-Identifier: GPL-2.0-or-later
#
# Each part keeps its rules in its own build.mk. Everything built lands in build/.

VERSION := 0.1.0
B := build

CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Werror -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes
BASE_CFLAGS := -std=gnu11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -Iuapi $(WARNINGS)

.DELETE_ON_ERROR:
.PHONY: all clean

all: userspace module

clean:
	rm -rf $(B)

include userspace/build.mk
include $(wildcard driver/build.mk Documentation/build.mk selftests/build.mk)
