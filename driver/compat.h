/* SPDX-License-Identifier: GPL-2.0-only */
/* Everything that differs between kernels, from 6.1 on. Kbuild sets the HAVE_ macros. */
#ifndef PEV_COMPAT_H
#define PEV_COMPAT_H

#include <linux/hrtimer.h>
#include <linux/pci.h>

#ifndef PCI_EXP_DEVCTL2_10BIT_TAG_REQ_EN
#define PCI_EXP_DEVCTL2_10BIT_TAG_REQ_EN 0x1000
#endif

#ifndef PCI_SRIOV_CTRL_VF_10BIT_TAG_REQ_EN
#define PCI_SRIOV_CTRL_VF_10BIT_TAG_REQ_EN 0x0020
#endif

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
