# SPDX-License-Identifier: GPL-2.0-or-later
#
# build/pcie-gate, and the same program under ASan and UBSan in build/sanitized/.

# pkg-config name : Debian's package : Fedora's
TOOL_DEPENDS := json-c:libjson-c-dev:json-c-devel libpci:libpci-dev:pciutils-devel \
	libudev:libudev-dev:systemd-devel smartcols:libsmartcols-dev:libsmartcols-devel \
	libRmath:r-mathlib:libRmath-devel libmd:libmd-dev:libmd-devel zlib:zlib1g-dev:zlib-devel
TOOL_MODULES := $(foreach row,$(TOOL_DEPENDS),$(firstword $(subst :, ,$(row))))
PKG_CONFIG ?= pkg-config

TOOL_CFLAGS = $(BASE_CFLAGS) -Iuserspace -DPCIE_GATE_VERSION='"$(VERSION)"' \
	$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags-only-I $(TOOL_MODULES) 2>/dev/null))
TOOL_LIBS = -Wl,--as-needed $(shell $(PKG_CONFIG) --libs $(TOOL_MODULES)) -lm
SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

CLI_SOURCES := $(wildcard userspace/cli/*.c)
LIB_SOURCES := $(filter-out $(CLI_SOURCES),$(wildcard userspace/*/*.c))
TOOL_LIB := $(B)/libpcie-gate.a

.PHONY: userspace userspace-depends
userspace: $(B)/pcie-gate

userspace-depends:
	@debian= fedora=; \
	command -v $(PKG_CONFIG) >/dev/null || debian=" pkgconf" fedora=" pkgconf-pkg-config"; \
	for row in $(TOOL_DEPENDS); do \
		set -- $$(echo $$row | tr : ' '); \
		$(PKG_CONFIG) --exists $$1 2>/dev/null || debian="$$debian $$2" fedora="$$fedora $$3"; \
	done; \
	[ -z "$$debian" ] || { printf '%s\n' "pcie-gate needs more libraries." \
		"On Debian: apt-get install$$debian" "On Fedora: dnf install$$fedora" >&2; exit 1; }

# $(call tool-rules,FOLDER,FLAGS)
define tool-rules
$(1)/userspace/%.o: userspace/%.c | userspace-depends
	@mkdir -p $$(@D)
	$$(CC) $$(TOOL_CFLAGS) $$(CPPFLAGS) $(2) -MMD -MP -c -o $$@ $$<

$(1)/libpcie-gate.a: $$(LIB_SOURCES:%.c=$(1)/%.o)
	@rm -f $$@
	$$(AR) qcs $$@ $$^

$(1)/pcie-gate: $$(CLI_SOURCES:%.c=$(1)/%.o) $(1)/libpcie-gate.a
	$$(CC) $(2) $$(LDFLAGS) -o $$@ $$^ $$(TOOL_LIBS)

-include $$(wildcard $(1)/userspace/*/*.d)
endef

$(eval $(call tool-rules,$(B),$$(CFLAGS)))
$(eval $(call tool-rules,$(B)/sanitized,$$(SANITIZE)))
