# SPDX-License-Identifier: GPL-2.0-only

obj-m := perf_evidence.o

perf_evidence-y := $(addprefix driver/, pci.o attach.o sysfs.o view.o cdev.o stream.o debugfs.o \
	core.o counters.o config.o sizing.o hw.o)
perf_evidence-$(CONFIG_PERF_EVENTS) += driver/pmu.o

ccflags-y := -I$(src)/uapi -I$(src)/driver/include

# For driver/compat.h. Distributions backport, so ask the headers and not the version.
ccflags-y += $(shell grep -qsw hrtimer_setup $(srctree)/include/linux/hrtimer.h && \
	echo -DHAVE_HRTIMER_SETUP)
