/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the tidy and the untidy draw share: the dice, and the steps of a tidy trial. */
#ifndef ACCURACY_DRAW_H
#define ACCURACY_DRAW_H

#include <math.h>

#include "refdev/random.h"
#include "trial.h"

#define DRAW_MAX_TAGS 768

struct draw {
	struct random random;
	struct model *model; /* scratch space */
	struct rates need; /* at the target */
	double rtt_ns; /* as designed */
};

/* Sizes one resource of @device to carry @share of the target. */
typedef void sizing_fn(struct draw *draw, struct settings *device, double share);

void draw_workload(struct draw *draw, struct settings *design);
/* Gives a @trial that has its workload a platform, a target, and a pool sized for it. */
void draw_design(struct draw *draw, struct trial *trial);
void draw_spare_room(struct draw *draw, struct settings *device);
void draw_departure(struct draw *draw, struct settings *device);

static inline bool chance(struct draw *draw, double probability)
{
	return random_unit(&draw->random) < probability;
}

/* Evenly on a logarithmic scale. */
static inline double between(struct draw *draw, double low, double high)
{
	return low * pow(high / low, random_unit(&draw->random));
}

static inline size_t pick(struct draw *draw, size_t count)
{
	return count * random_unit(&draw->random);
}

static inline unsigned int whole(double value, unsigned int most)
{
	return MIN(MAX(ceil(value), 1), most);
}

/* Short enough to be typed back in. */
static inline double hundredths(double value)
{
	return MAX(round(value * 100), 1) / 100;
}

#endif /* ACCURACY_DRAW_H */
