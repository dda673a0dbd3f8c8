/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The protocol of QEMU's x-pci-proxy-dev, which hands a function's config and BAR
 * accesses to another process over a socket. It is QEMU's own, in the host's byte
 * order, and nothing outside proxy.c knows it.
 */
#ifndef REFDEV_PROXY_H
#define REFDEV_PROXY_H

#include "control.h"

struct proxy {
	int fd;
	struct control control; /* which leads to the device */
	size_t filled;
	unsigned char input[1024];
};

/*
 * Waits for input, and answers every message that is complete. Returns 1, or 0 once
 * QEMU has closed its end, or -1 on failure.
 */
int proxy_serve(struct proxy *proxy, struct error *error);

#endif /* REFDEV_PROXY_H */
