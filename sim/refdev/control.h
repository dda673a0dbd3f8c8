/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The device's side of control_regs.h. */
#ifndef REFDEV_CONTROL_H
#define REFDEV_CONTROL_H

#include "refdev.h"

struct control {
	struct refdev *device;
	bool failed;
	uint32_t cycles_low, cycles_high;
	char text[CONTROL_TEXT_BYTES];
};

uint32_t control_read(const struct control *control, uint32_t offset);
void control_write(struct control *control, uint32_t offset, uint32_t value);

#endif /* REFDEV_CONTROL_H */
