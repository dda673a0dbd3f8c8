/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Turns what lspci's text states into a function's values. */
#ifndef INSPECT_LSPCI_STATED_H
#define INSPECT_LSPCI_STATED_H

#include "inspect/lspci_phrases.h"

/* Fills in what @function does not know yet, and marks a conflict where it knows better. */
void stated_apply(const struct stated *stated, struct function *function);

#endif /* INSPECT_LSPCI_STATED_H */
