/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Runs the device beside QEMU. Under load it runs in slices short enough not to
 * delay a register access, and is held to a pace that leaves QEMU some CPU. When
 * idle it only ticks over.
 */
#ifndef REFDEV_SERVER_H
#define REFDEV_SERVER_H

#include "refdev.h"

/* Serves the socket @fd until it closes. */
int server_serve(struct refdev *device, int fd, struct error *error);

/*
 * Runs @command with the other end of the socket as its descriptor @fd, and serves
 * until it exits. Returns its status as a shell would, or -1.
 */
int server_exec(struct refdev *device, char **command, int fd, struct error *error);

#endif /* REFDEV_SERVER_H */
