/* SPDX-License-Identifier: GPL-2.0-only */
/* Everything that differs between kernels, from 5.10 on. Kbuild sets the HAVE_ macros. */
#ifndef PEV_COMPAT_H
#define PEV_COMPAT_H

#include <linux/bitmap.h>
#include <linux/hrtimer.h>
#include <linux/kernel.h>
#include <linux/pci.h>
#include <linux/pm_runtime.h>
#include <linux/time64.h>
#include <linux/units.h>
#include <linux/workqueue.h>

#ifndef MEGA
#define MEGA 1000000UL
#endif

#ifndef PSEC_PER_SEC
#define PSEC_PER_SEC 1000000000000LL
#endif

#ifndef upper_16_bits
#define upper_16_bits(n) ((u16)((n) >> 16))
#define lower_16_bits(n) ((u16)(n))
#endif

#ifndef PCI_POSSIBLE_ERROR
#define PCI_POSSIBLE_ERROR(value) (!(typeof(value))~(value))
#endif

#ifndef PCI_EXP_DEVCTL2_10BIT_TAG_REQ_EN
#define PCI_EXP_DEVCTL2_10BIT_TAG_REQ_EN 0x1000
#endif

#ifndef PCI_SRIOV_CTRL_VF_10BIT_TAG_REQ_EN
#define PCI_SRIOV_CTRL_VF_10BIT_TAG_REQ_EN 0x0020
#endif

#ifdef HAVE_DRIVER_MANAGED_DMA
#define PEV_DRIVER_MANAGED_DMA .driver_managed_dma = true,
#else
#define PEV_DRIVER_MANAGED_DMA
#endif

#ifndef HAVE_SYSTEM_DFL_WQ
#define system_dfl_wq system_unbound_wq
#endif

static inline int pev_pm_runtime_get_if_active(struct device *dev)
{
#ifdef HAVE_IGN_USAGE_COUNT
	return pm_runtime_get_if_active(dev, true);
#else
	return pm_runtime_get_if_active(dev);
#endif
}

#ifndef HAVE_HRTIMER_SETUP
static inline void hrtimer_setup(struct hrtimer *timer,
				 enum hrtimer_restart (*function)(struct hrtimer *),
				 clockid_t clock, enum hrtimer_mode mode)
{
	hrtimer_init(timer, clock, mode);
	timer->function = function;
}
#endif

#endif /* PEV_COMPAT_H */
