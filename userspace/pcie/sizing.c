// SPDX-License-Identifier: GPL-2.0-or-later
#include <math.h>

#include "base/quantity.h"
#include "pcie/sizing.h"

/* ceil(a * b / divisor), or 0 past 2^62. Long multiplication, as 32-bit hosts lack __int128. */
static uint64_t multiply_divide_up(uint64_t a, uint64_t b, uint64_t divisor)
{
	uint64_t quotient = 0, remainder = 0;

	for (int bit = 63; bit >= 0; bit--) {
		if (quotient >> 62)
			return 0;
		quotient *= 2;
		remainder *= 2;
		if (b >> bit & 1) {
			quotient += a / divisor;
			remainder += a % divisor;
		}
		quotient += remainder / divisor;
		remainder %= divisor;
	}
	return quotient + !!remainder;
}

uint64_t sizing_required(struct sizing terms)
{
	double millibytes = round(terms.request_bytes * 1000);

	if (!(millibytes >= 1 && millibytes <= 4e9))
		return 0;
	return multiply_divide_up(terms.rate_bytes_per_s, terms.time_ps,
				  (uint64_t)millibytes * 1000000000);
}

uint64_t sizing_data_credits(struct sizing terms)
{
	uint64_t headers = sizing_required(terms), credits;

	if (!headers ||
	    __builtin_mul_overflow(headers, (uint64_t)ceil(terms.request_bytes / CREDIT_BYTES),
				   &credits))
		return 0;
	return credits;
}

double sizing_margin(struct sizing terms, uint64_t available)
{
	double in_flight = (double)terms.rate_bytes_per_s * (double)terms.time_ps / PS_PER_SECOND;

	if (!available || !sizing_required(terms))
		return NAN;
	return (double)available * terms.request_bytes / in_flight - 1;
}

struct sizing sizing_halved(struct sizing terms)
{
	terms.request_bytes /= 2;
	return terms;
}

void sizing_sensitivity(struct sizing terms, struct sensitivity rows[SIZING_SENSITIVITY_ROWS])
{
	uint64_t rate = terms.rate_bytes_per_s, time = terms.time_ps;
	double size = terms.request_bytes;
	const struct sensitivity changes[SIZING_SENSITIVITY_ROWS] = {
		{ .change = "none", .terms = terms },
		{ .change = "half the size", .terms = sizing_halved(terms) },
		{ .change = "double the size", .terms = { rate, time, size * 2 } },
		{ .change = "1.5 x the round trip",
		  .terms = { rate, time + (time + 1) / 2, size } },
		{ .change = "2 x the round trip", .terms = { rate, time * 2, size } },
		{ .change = "2 x the rate", .terms = { rate * 2, time, size } },
	};

	for (size_t i = 0; i < SIZING_SENSITIVITY_ROWS; i++) {
		rows[i] = changes[i];
		rows[i].required = sizing_required(rows[i].terms);
	}
}
