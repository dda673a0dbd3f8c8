/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Values that may be unknown. An unknown number is NAN. */
#ifndef BASE_UNKNOWN_H
#define BASE_UNKNOWN_H

#include <stdint.h>

enum tristate {
	STATE_UNKNOWN,
	STATE_OFF,
	STATE_ON,
};

/* @part / @whole, or NAN if @whole is not above zero. */
double ratio(double part, double whole);
/* For a count or size where 0 means unknown. */
double known(uint64_t count);
/* For sums that are lower bounds, where an absent part adds nothing. */
double or_zero(double value);

#endif /* BASE_UNKNOWN_H */
