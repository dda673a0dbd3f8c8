/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The four ways in to a block. None knows of the others. Each is removed after the
 * block has been shut down and before the attachment's reference is dropped.
 */
#ifndef PEV_INTERFACES_H
#define PEV_INTERFACES_H

#include "core.h"

struct dentry;
struct pev_cdev;
struct pev_pmu;
struct pev_sysfs;

struct pev_sysfs *pev_sysfs_add(struct pev_block *block);
void pev_sysfs_remove(struct pev_sysfs *sysfs);

struct pev_cdev *pev_cdev_add(struct pev_block *block);
void pev_cdev_remove(struct pev_cdev *cdev);

void pev_debugfs_init(void);
void pev_debugfs_exit(void);
struct dentry *pev_debugfs_add(struct pev_block *block);
void pev_debugfs_remove(struct dentry *folder);

/*
 * Before Linux 6.16 a PMU cannot be unregistered while it has events. They pin the module,
 * so a PMU lives until the module exits, and blocks come and go behind it.
 * pev_pmu_connect() creates *@pmu if that is NULL, and pev_pmu_disconnect() ignores NULL.
 */
#ifdef CONFIG_PERF_EVENTS
int pev_pmu_init(void);
void pev_pmu_exit(void);
int pev_pmu_connect(struct pev_pmu **pmu, struct pev_block *block);
void pev_pmu_disconnect(struct pev_pmu *pmu);
void pev_pmu_destroy(struct pev_pmu *pmu);
#else
#define pev_pmu_init() 0
#define pev_pmu_exit() ((void)0)
#define pev_pmu_connect(pmu, block) 0
#define pev_pmu_disconnect(pmu) ((void)0)
#define pev_pmu_destroy(pmu) ((void)0)
#endif

#endif /* PEV_INTERFACES_H */
