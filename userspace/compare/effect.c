// SPDX-License-Identifier: GPL-2.0-or-later
#define MATHLIB_STANDALONE
#include <Rmath.h>

#include "base/statistics.h"
#include "base/unknown.h"
#include "compare/effect.h"

/* Rounding alone must not pass for a change, as it could where runs agree exactly. */
#define ROUNDING (1 / 1e12)

static double change_at(const struct effect *effect, double value)
{
	if (effect->logarithmic)
		return expm1(value);
	if (isnan(value) || value == 0)
		return value;
	return effect->a > 0 ? fmax(value / effect->a, -1) : NAN;
}

static double half_width(struct estimate estimate, double confidence)
{
	if (!(estimate.freedom > 0))
		return NAN;
	return estimate.error * qt((1 + confidence) / 2, estimate.freedom, true, false);
}

struct interval effect_interval(const struct effect *effect, double confidence)
{
	double half = half_width(effect->estimate, confidence);

	return (struct interval){ change_at(effect, effect->estimate.value - half),
				  change_at(effect, effect->estimate.value + half) };
}

int effect_direction(const struct effect *effect)
{
	double least = estimate_half_width(effect->estimate) +
		       ROUNDING * (effect->logarithmic ? 1 : effect->a);

	return (effect->estimate.value > least) - (effect->estimate.value < -least);
}

static struct effect finish(struct effect effect)
{
	effect.change = change_at(&effect, effect.estimate.value);
	effect.interval = effect_interval(&effect, CONFIDENCE);
	return effect;
}

static struct estimate mean_of(const double *values, size_t count)
{
	struct estimate mean = { NAN, NAN, (double)count - 1 };
	double sum = 0, squares = 0;

	if (!count)
		return mean;
	for (size_t i = 0; i < count; i++)
		sum += values[i] - values[0];
	mean.value = values[0] + sum / (double)count;
	for (size_t i = 0; i < count; i++)
		squares += pow(values[i] - mean.value, 2);
	mean.error = sqrt(ratio(squares, mean.freedom * (double)count));
	return mean;
}

struct effect effect_between(const double *a, size_t a_count, const double *b, size_t b_count)
{
	struct estimate from = mean_of(a, a_count), to = mean_of(b, b_count);
	struct effect effect = { from.value, to.value,
				 .logarithmic = from.value > 0 && to.value > 0 };
	double a_part = pow(from.error / (effect.logarithmic ? from.value : 1), 2);
	double b_part = pow(to.error / (effect.logarithmic ? to.value : 1), 2);
	double variance = a_part + b_part;

	effect.estimate.value = effect.logarithmic ? log(effect.b / effect.a) : effect.b - effect.a;
	effect.estimate.error = sqrt(variance);
	effect.estimate.freedom = from.freedom + to.freedom;
	if (variance > 0)
		effect.estimate.freedom = 1 / (pow(a_part / variance, 2) / from.freedom +
					       pow(b_part / variance, 2) / to.freedom);
	return finish(effect);
}

static double weight_of(const struct contrast *block)
{
	return 1 / (1.0 / block->a_runs + 1.0 / block->b_runs);
}

static double scaled(const struct effect *effect, double value)
{
	return effect->logarithmic ? log(value) : value;
}

struct effect effect_within(const struct contrast *blocks, size_t count)
{
	struct effect effect = { .logarithmic = true };
	double weights = 0, a = 0, b = 0, squares = 0;
	struct estimate *estimate = &effect.estimate;

	for (size_t i = 0; i < count; i++)
		effect.logarithmic &= blocks[i].a > 0 && blocks[i].b > 0;
	for (size_t i = 0; i < count; i++) {
		weights += weight_of(&blocks[i]);
		a += weight_of(&blocks[i]) * scaled(&effect, blocks[i].a);
		b += weight_of(&blocks[i]) * scaled(&effect, blocks[i].b);
	}
	a = ratio(a, weights);
	b = ratio(b, weights);
	for (size_t i = 0; i < count; i++) {
		double found = scaled(&effect, blocks[i].b) - scaled(&effect, blocks[i].a);

		squares += weight_of(&blocks[i]) * pow(found - (b - a), 2);
	}
	estimate->value = b - a;
	estimate->freedom = (double)count - 1;
	estimate->error = sqrt(ratio(squares, estimate->freedom * weights));
	effect.a = effect.logarithmic ? exp(a) : a;
	effect.b = effect.logarithmic ? exp(b) : b;
	return finish(effect);
}
