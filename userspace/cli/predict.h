/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The models of `pcie-gate predict`, each a command of its own. */
#ifndef CLI_PREDICT_H
#define CLI_PREDICT_H

#include "cli/command.h"

extern const struct command predict_link_command;
extern const struct command predict_roofline_command;
extern const struct command predict_amdahl_command;

#endif /* CLI_PREDICT_H */
