/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The guest's side of control_regs.h: finds a reference device in sysfs and sends it commands. */
#ifndef REFDEV_MAILBOX_H
#define REFDEV_MAILBOX_H

#include "base/error.h"
#include "control_regs.h"

struct mailbox {
	int fd;
	uint32_t *registers;
};

struct mailbox_message {
	enum control_command command;
	uint64_t cycles;
	char text[CONTROL_TEXT_BYTES]; /* the reply replaces it */
};

/* @address may be NULL if there is just one reference device. No other device is touched. */
int mailbox_open(struct mailbox *mailbox, const char *address, struct error *error);
int mailbox_send(struct mailbox *mailbox, struct mailbox_message *message, struct error *error);
/* An enum load_state, or all ones while the device does not answer. */
uint32_t mailbox_state(const struct mailbox *mailbox);

#endif /* REFDEV_MAILBOX_H */
