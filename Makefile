# SPDX-License-Identifier: GPL-2.0-or-later
#
# Each part keeps its rules in its own build.mk. Everything built lands in build/.

VERSION := $(shell sed -n 's/^PACKAGE_VERSION="\(.*\)"/\1/p' dkms.conf)
B := build

CFLAGS ?= -O2 -g
# The tests set WERROR=1. For a user, a new compiler's new warning must not stop the build.
WERROR_FLAG = $(if $(filter 1,$(WERROR)),-Werror)
# Many initialisers leave the last members zero on purpose.
WARNINGS := -Wall -Wextra $(WERROR_FLAG) -Wshadow -Wformat=2 -Wstrict-prototypes \
	-Wmissing-prototypes -Wno-missing-field-initializers
BASE_CFLAGS := -std=gnu11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -Iuapi $(WARNINGS)

.DELETE_ON_ERROR:
.PHONY: all clean deb install install-tool install-man install-dkms modules_install

all: userspace module

clean:
	rm -rf $(B)

include userspace/build.mk
include $(wildcard driver/build.mk Documentation/build.mk sim/build.mk selftests/build.mk)

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
DATADIR ?= $(PREFIX)/share
INCLUDEDIR ?= $(PREFIX)/include
UDEVDIR ?= $(PREFIX)/lib/udev/rules.d
UNITDIR ?= $(PREFIX)/lib/systemd/system
SYSUSERSDIR ?= $(PREFIX)/lib/sysusers.d
DKMSDIR = $(PREFIX)/src/perf_evidence-$(VERSION)
EXAMPLEDIR = $(DATADIR)/pcie-gate/examples

RTL := $(patsubst hardware/%,%,$(filter-out hardware/proofs/%,$(wildcard hardware/*.* hardware/*/*)))
UNITS := $(wildcard userspace/monitoring/*.service)
EXAMPLES := $(wildcard Documentation/examples/*.* driver/udev/*.example) \
	$(filter-out $(UNITS),$(wildcard userspace/monitoring/*))

# $(call install-into,FOLDER,FILES) and $(call install-as,PATH,FILE)
install-into = install -m 644 -D -t "$(DESTDIR)$1" $2
install-as = install -m 644 -D $2 "$(DESTDIR)$1"

install: install-tool install-dkms
	@if command -v sphinx-build >/dev/null; then $(MAKE) --no-print-directory install-man; else \
		echo "Left out the man pages, which need Sphinx (Debian: python3-sphinx)." >&2; fi

install-tool: userspace
	install -D -t "$(DESTDIR)$(BINDIR)" $(B)/pcie-gate
	$(call install-as,$(DATADIR)/bash-completion/completions/pcie-gate,userspace/completion.bash)
	$(call install-into,$(UDEVDIR),driver/udev/*.rules)
	$(call install-as,$(SYSUSERSDIR)/perf_evidence.conf,driver/udev/perf_evidence.sysusers)
	$(call install-into,$(INCLUDEDIR),uapi/perf_evidence.h)
	for file in $(RTL); do \
		$(call install-as,$(DATADIR)/pcie-gate/rtl/$$file,hardware/$$file) || exit; \
	done
	$(call install-into,$(EXAMPLEDIR),$(EXAMPLES))
	$(call install-into,$(EXAMPLEDIR)/nic,Documentation/examples/nic/*.ini)
	install -t "$(DESTDIR)$(EXAMPLEDIR)/nic" $(addprefix Documentation/examples/nic/,load simulate)
	for unit in $(UNITS); do \
		sed 's|^ExecStart=[^ ]*|ExecStart=$(BINDIR)/pcie-gate|' $$unit >$(B)/unit && \
		$(call install-as,$(UNITDIR)/$${unit##*/},$(B)/unit) || exit; \
	done; rm -f $(B)/unit

install-man: man
	for page in $(B)/man/*.[1-8]; do \
		$(call install-into,$(DATADIR)/man/man$${page##*.},$$page) || exit; \
	done

install-dkms:
	for file in dkms.conf $(MODULE_SOURCES); do \
		$(call install-as,$(DKMSDIR)/$$file,$$file) || exit; \
	done
	install -t "$(DESTDIR)$(DKMSDIR)/driver" driver/keep-symvers

# Without DKMS: the module for the one kernel in KDIR.
modules_install: module
	$(MAKE) -C $(KDIR) M=$(abspath $(MODULE_DIR)) $@ \
		$(if $(DESTDIR),INSTALL_MOD_PATH="$(abspath $(DESTDIR))")

# dpkg-buildpackage writes into the tree and above it, so it gets a copy.
deb:
	rm -rf $(B)/deb
	mkdir -p $(B)/deb/source
	cp -R Makefile Kbuild dkms.conf $(wildcard README.md) LICENSES debian Documentation driver \
		hardware uapi userspace $(B)/deb/source
	cd $(B)/deb/source && env -u MAKEFLAGS -u MAKELEVEL dpkg-buildpackage --build=binary --no-sign
	rm -rf $(B)/deb/source
