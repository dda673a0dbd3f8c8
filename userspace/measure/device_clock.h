/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The rate at which a device's cycles really count. */
#ifndef MEASURE_DEVICE_CLOCK_H
#define MEASURE_DEVICE_CLOCK_H

#include "measure/recording.h"

/* The host stamps a snapshot this close to its latching, unless it is held up. */
#define STAMP_SLACK_S 0.0002

/* In hertz: as declared, unless the host's time stamps show another rate on a real device. */
double device_clock_rate(const struct recording *recording);

#endif /* MEASURE_DEVICE_CLOCK_H */
