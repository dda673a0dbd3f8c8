// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "base/unknown.h"

double ratio(double part, double whole)
{
	return whole > 0 ? part / whole : NAN;
}

double known(uint64_t count)
{
	return count ? (double)count : NAN;
}

double or_zero(double value)
{
	return isnan(value) ? 0 : value;
}
