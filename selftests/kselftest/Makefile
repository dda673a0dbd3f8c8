# SPDX-License-Identifier: GPL-2.0-or-later
#
# With any kernel tree: make -C selftests/kselftest KSELFTEST=<tree>/tools/testing/selftests \
#	OUTPUT=<folder> [CROSS_COMPILE=...] [run_tests | install INSTALL_PATH=<folder>]

KSELFTEST ?= ..

TEST_GEN_PROGS := $(basename $(wildcard *_test.c))
LOCAL_HDRS := $(wildcard *.h) ../../uapi/perf_evidence.h
CFLAGS += -std=gnu11 -O1 -g -Wall -I../../uapi -isystem $(KSELFTEST)

include $(KSELFTEST)/lib.mk

$(TEST_GEN_PROGS): device.c

# lib.mk would use rsync, whose Debian package brings a service with it.
INSTALL_SINGLE_RULE = $(if $(INSTALL_LIST),install -D -t $(INSTALL_PATH) $(INSTALL_LIST))
