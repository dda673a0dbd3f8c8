/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Calendar days, held as the number YYYYMMDD so that they compare as numbers. */
#ifndef BASE_DATE_H
#define BASE_DATE_H

#include <time.h>

#include "base/quantity.h"

/* Reads 2027-03-31. Orders that differ between countries are refused. */
int date_parse(const char *text, unsigned int *date, struct error *error);
/* The local day at @time. */
unsigned int date_of(time_t time);
struct formatted date_format(unsigned int date);

#endif /* BASE_DATE_H */
