/* SPDX-License-Identifier: GPL-2.0-only */
/* The driver's files attach and detach: a block beside an owner that knows nothing of it. */
#ifndef PEV_BESIDE_H
#define PEV_BESIDE_H

#include <linux/sysfs.h>

extern const struct attribute_group *pev_beside_groups[];

int pev_beside_init(void);
/* Detaches all. The files must be gone. */
void pev_beside_exit(void);

#endif /* PEV_BESIDE_H */
