# SPDX-License-Identifier: GPL-2.0-or-later
#
# The simulated device, and `make demo`. Nothing here needs selftests/.

include sim/block/build.mk sim/refdev/build.mk sim/replay/build.mk

# For a target that installs packages first and builds in a second make, which then finds them.
SUBMAKE_FLAGS = --no-print-directory $(if $(V),,-s) $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))

.PHONY: demo
demo:
	@sim/vm/setup vm
	@echo "Building the tool and the simulated device"
	@$(MAKE) $(SUBMAKE_FLAGS) userspace refdev
	@sim/demo $(B)/demo
