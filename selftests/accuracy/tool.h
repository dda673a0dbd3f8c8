/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Runs pcie-gate as a user would, so that it sees nothing but its files. */
#ifndef ACCURACY_TOOL_H
#define ACCURACY_TOOL_H

#include <json-c/json.h>

/* Returns the JSON that the command printed, or NULL. */
struct json_object *tool_run(const char *const *argv);

#endif /* ACCURACY_TOOL_H */
