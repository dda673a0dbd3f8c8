/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Two ceilings for the computation that a link feeds: the roofline, and Amdahl's law. */
#ifndef PREDICT_COMPUTE_H
#define PREDICT_COMPUTE_H

#include "base/error.h"

struct roofline {
	double intensity; /* FLOP a byte that crosses the boundary */
	double bytes_per_s;
	double peak_flops;
	const char *boundary;
};

struct amdahl {
	double share; /* of the run time */
	double speedup; /* of that share */
};

/* Each reads a figure above zero: "2" or "2 FLOP/B"; "1000 GFLOP/s"; "2" or "2x". */
int roofline_parse_intensity(const char *text, double *intensity, struct error *error);
int roofline_parse_flops(const char *text, double *flops, struct error *error);
int amdahl_parse_speedup(const char *text, double *speedup, struct error *error);
/* From 0% to 100%. */
int amdahl_parse_share(const char *text, double *share, struct error *error);

/* In FLOP a second. */
double roofline_ceiling(const struct roofline *roofline);
/* The intensity from which the peak is the ceiling. */
double roofline_ridge(const struct roofline *roofline);
bool roofline_is_compute_bound(const struct roofline *roofline);

double amdahl_overall(const struct amdahl *amdahl);
/* If the share took no time at all; INFINITY if it is the whole. */
double amdahl_upper_bound(const struct amdahl *amdahl);

#endif /* PREDICT_COMPUTE_H */
