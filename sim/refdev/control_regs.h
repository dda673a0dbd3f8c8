/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The BAR through which refload drives the workload. Registers are 32 bits wide.
 *
 * Write a command's text, ended by a zero byte, to CONTROL_TEXT, and the command to
 * CONTROL_COMMAND. CONTROL_FAILED then says how it went, and CONTROL_TEXT holds the
 * reply or the reason.
 */
#ifndef REFDEV_CONTROL_REGS_H
#define REFDEV_CONTROL_REGS_H

/* The subsystem ids, which mark a reference device whatever its device id. */
#define REFDEV_VENDOR_ID 0x1af4
#define REFDEV_SUBSYSTEM_ID 0x10f0

#define CONTROL_BAR 5
#define CONTROL_BAR_BYTES 0x1000

#define CONTROL_MAGIC 0x00
#define CONTROL_MAGIC_VALUE 0x44414f4c /* "LOAD" */
#define CONTROL_COMMAND 0x04
#define CONTROL_FAILED 0x08
#define CONTROL_STATE 0x0c /* enum load_state */
#define CONTROL_CYCLES_LO 0x10 /* of the next load; 0 runs until it is stopped */
#define CONTROL_CYCLES_HI 0x14
#define CONTROL_TEXT 0x800
#define CONTROL_TEXT_BYTES 0x800

enum control_command {
	CONTROL_START = 1, /* text: the load's settings */
	CONTROL_STOP,
	CONTROL_FAULT, /* text: fault=NAME */
	CONTROL_COUNTS, /* reply: KEY=VALUE lines */
};

enum load_state {
	LOAD_DONE,
	LOAD_RUNNING,
	LOAD_DRAINING,
	LOAD_ABORTED, /* by a reset of the function */
};

#endif /* REFDEV_CONTROL_REGS_H */
