// SPDX-License-Identifier: GPL-2.0-only
#include <linux/string.h>

#include "compat.h"
#include "sizing.h"

#define REQUEST_BYTES_MAX 4096

/*
 * mul_u64_u64_div_u64() will not do: it traps on overflow on x86-64, and elsewhere it
 * only approximates in older kernels. One spare limb leaves room to double a product.
 */
#define LIMBS (2 * PEV_RATIO_TERMS + 1)

struct wide {
	u32 limb[LIMBS];
};

static void wide_add(struct wide *wide, unsigned int at, u64 value)
{
	for (; value && at < LIMBS; at++) {
		value += wide->limb[at];
		wide->limb[at] = lower_32_bits(value);
		value >>= 32;
	}
}

static void wide_multiply(struct wide *wide, u64 factor)
{
	struct wide product = {};

	for (unsigned int i = 0; i < LIMBS; i++) {
		wide_add(&product, i, (u64)wide->limb[i] * lower_32_bits(factor));
		wide_add(&product, i + 1, (u64)wide->limb[i] * upper_32_bits(factor));
	}
	*wide = product;
}

/* Rounds down, and returns whether anything remained. */
static bool wide_divide(struct wide *wide, u64 divisor)
{
	struct wide quotient = {};
	u64 rest = 0;

	for (int bit = 32 * LIMBS - 1; bit >= 0; bit--) {
		bool carry = rest >> 63;

		rest = rest << 1 | (wide->limb[bit / 32] >> (bit % 32) & 1);
		if (carry || rest >= divisor) {
			rest -= divisor;
			quotient.limb[bit / 32] |= BIT(bit % 32);
		}
	}
	*wide = quotient;
	return rest;
}

static int wide_narrow(const struct wide *wide, u64 *result)
{
	if (memchr_inv(&wide->limb[2], 0, sizeof(wide->limb) - sizeof(*result)))
		return -ERANGE;
	*result = (u64)wide->limb[1] << 32 | wide->limb[0];
	return 0;
}

/* Multiplies @wide by @ratio. Dividing by each term in turn rounds down only once. */
static int wide_scale(struct wide *wide, const struct pev_ratio *ratio, bool *inexact)
{
	*inexact = false;
	for (unsigned int i = 0; i < PEV_RATIO_TERMS; i++) {
		if (!ratio->over[i] || !ratio->under[i])
			return -EINVAL;
		wide_multiply(wide, ratio->over[i]);
	}
	for (unsigned int i = 0; i < PEV_RATIO_TERMS; i++)
		*inexact |= wide_divide(wide, ratio->under[i]);
	return 0;
}

int pev_ratio_round_up(const struct pev_ratio *ratio, u64 *result)
{
	struct wide wide = { { 1 } };
	bool inexact;

	if (wide_scale(&wide, ratio, &inexact))
		return -EINVAL;
	wide_add(&wide, 0, inexact);
	return wide_narrow(&wide, result);
}

int pev_ratio_round_closest(const struct pev_ratio *ratio, u64 *result)
{
	struct wide halves = { { 2 } };
	bool inexact;

	if (wide_scale(&halves, ratio, &inexact))
		return -EINVAL;
	wide_add(&halves, 0, 1);
	wide_divide(&halves, 2);
	return wide_narrow(&halves, result);
}

static int sizing_tags(const struct perf_evidence_sizing *sizing, u32 bytes, u64 *tags)
{
	struct pev_ratio ratio = {
		.over = { sizing->rate_bytes_per_s, sizing->round_trip_ps, 1 },
		.under = { bytes, PSEC_PER_SEC, 1 },
	};

	return pev_ratio_round_up(&ratio, tags);
}

int pev_sizing_check(struct pev_block *block, struct perf_evidence_sizing *sizing)
{
	struct pev_limits limits;
	int err;

	if (sizing->request_bytes > REQUEST_BYTES_MAX ||
	    memchr_inv(sizing->reserved, 0, sizeof(sizing->reserved)))
		return -EINVAL;
	err = sizing_tags(sizing, sizing->request_bytes, &sizing->required_tags);
	if (err)
		return err;
	err = pev_config_limits(block, &limits);
	if (err)
		return err;

	sizing->required_tags_at_mps = 0;
	if (limits.mps_bytes) {
		err = sizing_tags(sizing, limits.mps_bytes, &sizing->required_tags_at_mps);
		if (err)
			return err;
	}
	sizing->usable_tags = limits.usable_tags;
	sizing->mps_bytes = limits.mps_bytes;
	sizing->mrrs_bytes = limits.mrrs_bytes;
	sizing->undersized = sizing->required_tags > limits.usable_tags;
	sizing->undersized_at_mps = !limits.mps_bytes ||
				    sizing->required_tags_at_mps > limits.usable_tags;
	return 0;
}
