/* SPDX-License-Identifier: GPL-2.0-or-later */
#ifndef INSPECT_INSPECTION_HTML_H
#define INSPECT_INSPECTION_HTML_H

#include <stdio.h>

#include "inspect/diagnosis.h"

/* @diagnosis is NULL if no rate was given. */
void inspection_print_html(FILE *out, const struct inspection *inspection,
			   const struct diagnosis *diagnosis);

#endif /* INSPECT_INSPECTION_HTML_H */
