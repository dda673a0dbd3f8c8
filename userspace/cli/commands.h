/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Every command, in the order of --help. NAME_command is defined in NAME.c. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/command.h"

/* clang-format off */
#define COMMANDS(X) \
	X(summary) \
	X(inspect) \
	X(size) \
	X(init) \
	X(record) \
	X(check) \
	X(sweep) \
	X(predict) \
	X(experiment) \
	X(compare) \
	X(watch)
/* clang-format on */

#define COMMAND_DECLARE(name) extern const struct command name##_command;
COMMANDS(COMMAND_DECLARE)

#endif /* CLI_COMMANDS_H */
