# SPDX-License-Identifier: GPL-2.0-only
#
#   make module          $(MODULE_DIR)/perf_evidence.ko, for the kernel in KDIR
#   make example-module  $(MODULE_DIR)/driver/example/perf_evidence_example.ko as well
#
# Kbuild writes beside its sources, so it is run on a tree of links to them.
# Variables such as ARCH, CROSS_COMPILE, W and C reach it from the command line.

KDIR ?= /lib/modules/$(shell uname -r)/build
MODULE_DIR ?= $(B)/module
MODULE_SOURCES := Kbuild uapi/perf_evidence.h driver/example/Kbuild \
	$(filter-out %.mod.c,$(wildcard driver/*.[ch] driver/include/*.h driver/example/*.c))

.PHONY: module example-module

module:
	@test -f $(KDIR)/Makefile || { \
		echo "There are no kernel headers in $(KDIR)."; \
		echo "Install them (Debian: apt install linux-headers-$$(uname -r)), or name"; \
		echo "another kernel with KDIR=. 'make userspace' and 'make demo' need none."; \
		exit 1; } >&2
	@mkdir -p $(sort $(dir $(addprefix $(MODULE_DIR)/,$(MODULE_SOURCES))))
	@for file in $(MODULE_SOURCES); do \
		[ $$file -ef $(MODULE_DIR)/$$file ] || ln -sf "$(CURDIR)/$$file" $(MODULE_DIR)/$$file; \
	done
	$(MAKE) -C $(KDIR) M=$(abspath $(MODULE_DIR)) modules

example-module: module
	$(MAKE) -C $(KDIR) M=$(abspath $(MODULE_DIR))/driver/example \
		KBUILD_EXTRA_SYMBOLS=$(abspath $(MODULE_DIR))/Module.symvers modules
