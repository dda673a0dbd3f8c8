# SPDX-License-Identifier: GPL-2.0-only

obj-m := perf_evidence.o

perf_evidence-y := $(addprefix driver/, pci.o beside.o attach.o sysfs.o view.o cdev.o stream.o \
	debugfs.o core.o guard.o window.o counters.o config.o sizing.o hw.o)
perf_evidence-$(CONFIG_PERF_EVENTS) += driver/pmu.o

# Before Linux 5.18 the kernel's own dialect is gnu89.
ccflags-y := -std=gnu11 -I$(src)/uapi -I$(src)/driver/include

# For driver/compat.h. Distributions backport, so ask the headers and not the version.
# $(call pev-have,HEADER,WORD,MACRO)
pev-have = $(shell grep -qsw $2 $(srctree)/include/linux/$1 && echo -DHAVE_$3)
pev-features := $(call pev-have,hrtimer.h,hrtimer_setup,HRTIMER_SETUP) \
	$(call pev-have,pci.h,driver_managed_dma,DRIVER_MANAGED_DMA) \
	$(call pev-have,pm_runtime.h,ign_usage_count,IGN_USAGE_COUNT) \
	$(call pev-have,workqueue.h,system_dfl_wq,SYSTEM_DFL_WQ)
ccflags-y += $(pev-features)
