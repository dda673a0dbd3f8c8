/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Stands before each access to a function whose owner tells us nothing. It never waits and
 * never changes the function's state. Its caller keeps calls on one guard apart.
 *
 * The kernel holds the device lock to probe, remove, reset and suspend a function and to report
 * an error to it, so holding that lock keeps all of those out. It is only ever tried, since
 * whoever has it may be waiting for our readers. An owner that only tries it too, as VFIO does
 * for a reset, fails while we have it. So config space, which any user can have us read without
 * bound, is read without the lock.
 */
#ifndef PEV_GUARD_H
#define PEV_GUARD_H

#include "window.h"

enum pev_access {
	PEV_REGISTERS,
	PEV_CONFIG,
};

struct pev_guard {
	struct pci_dev *pdev;
	struct pev_window window;
	void __iomem *regs; /* valid once entered for PEV_REGISTERS */
	resource_size_t mapped_start; /* of the BAR, which can move while it has no owner */
	enum pev_access access;
	bool holds_power;
};

/*
 * Returns -EBUSY while the function is locked or recovering from an error, -EHOSTDOWN if it
 * is asleep, -ENXIO if its memory decoding is off, and -ENODEV if it does not answer.
 */
int pev_guard_enter(struct pev_guard *guard, enum pev_access access);
void pev_guard_leave(struct pev_guard *guard);

/* The next entry maps the registers again. */
void pev_guard_unmap(struct pev_guard *guard);

#endif /* PEV_GUARD_H */
