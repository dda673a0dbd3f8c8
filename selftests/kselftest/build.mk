# SPDX-License-Identifier: GPL-2.0-or-later
#
# `make kselftest` installs the tests in build/kselftest/ as the kernel installs its own,
# in two collections: perf_evidence, and the same as static 32-bit programs.

KSELFTEST := $(patsubst %/,%,$(dir $(HARNESS)))
KSELFTEST_INSTALL := $(B)/kselftest
KSELFTEST_LIST := $(KSELFTEST_INSTALL)/kselftest-list.txt
KSELFTEST_COLLECTIONS := perf_evidence perf_evidence32
KSELFTEST_perf_evidence32 := CROSS_COMPILE=i686-linux-gnu- USERLDFLAGS=-static
# The harness defines fixtures as functions that have no prototype.
KSELFTEST_HARNESS_WARNINGS := -Wno-missing-prototypes -Wno-unused-parameter
KSELFTEST_MAKE = $(MAKE) -s -C selftests/kselftest KSELFTEST=$(KSELFTEST) COLLECTION=$* \
	OUTPUT=$(abspath $(@D)/$*) USERCFLAGS="$(WARNINGS) $(KSELFTEST_HARNESS_WARNINGS)" \
	$(KSELFTEST_$*)

GUEST_NEEDS += $(KSELFTEST_LIST)

.PHONY: kselftest
kselftest: $(KSELFTEST_LIST)

$(B)/kselftest-build/%.list: $(wildcard selftests/kselftest/*) uapi/perf_evidence.h $(HARNESS)
	@mkdir -p $(@D)/$*
	+$(KSELFTEST_MAKE) install INSTALL_PATH=$(abspath $(KSELFTEST_INSTALL))/$*
	+$(KSELFTEST_MAKE) emit_tests >$@

$(KSELFTEST_LIST): $(KSELFTEST_COLLECTIONS:%=$(B)/kselftest-build/%.list)
	cp -R $(KSELFTEST)/run_kselftest.sh $(KSELFTEST)/kselftest $(@D)
	cat $^ >$@
