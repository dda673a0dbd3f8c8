/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A user's command, run beside us. All that it prints goes to the descriptor @output: usually
 * standard error, clear of our results.
 */
#ifndef OS_PROCESS_H
#define OS_PROCESS_H

#include <sys/types.h>

#include "base/error.h"

struct process {
	pid_t pid; /* 0 once it has ended */
	bool own_group;
	int status; /* then its exit status, or 128 plus the signal that killed it */
};

struct process_result {
	int status;
	double seconds;
	bool timed_out;
	int stop_signal; /* that the user sent us meanwhile, or 0 */
};

/* Fails unless @program can be run, so that nothing is created for a mistyped command. */
int process_check_program(const char *program, struct error *error);
/*
 * Only a process in a group of its own gets a signal together with its children,
 * and only one in ours can read the terminal. It gets its own if it is
 * @time_limited, or if there is no terminal to read.
 */
int process_start(char *const *argv, int output, bool time_limited, struct process *process,
		  struct error *error);
/* Does not wait. */
bool process_has_ended(struct process *process);
/*
 * Asks it and what it has started to end, insists after a while, and waits for them.
 * If it has ended by itself, what it left running is left alone.
 */
void process_stop(struct process *process);
/* Runs it to its end; or stops it after @timeout_ns, if that is not 0, or if we are to stop. */
int process_run(char *const *argv, int output, uint64_t timeout_ns, struct process_result *result,
		struct error *error);

#endif /* OS_PROCESS_H */
