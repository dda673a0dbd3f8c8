/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Turns what lspci's text states into a function's values. */
#ifndef IO_LSPCI_STATED_H
#define IO_LSPCI_STATED_H

#include "lspci_phrases.h"

/* Fills in what @function does not know yet, and marks a conflict where it knows better. */
void stated_apply(const struct stated *stated, struct function *function);

#endif /* IO_LSPCI_STATED_H */
