/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Every threshold that the gate judges by. Documentation/gate.rst gives the reasons. */
#ifndef MEASURE_THRESHOLDS_H
#define MEASURE_THRESHOLDS_H

/* The target is met when the rate's whole interval lies above this share of it. */
#define TARGET_SHARE 0.999
/* Samples needed before the unloaded round trip counts as known. */
#define UNLOADED_SAMPLES 1000
#define OTHER_SIZE_RATIO 1.25
#define RAN_OUT_SHARE 0.001

/* Validity */
#define CEILING_SLACK 0.001
#define UNLOADED_OVER_LOADED 1.10
#define CLOCK_TOLERANCE 0.01
#define TIMED_DISAGREEMENT 0.25

/* Workload */
#define SHARE_TOLERANCE 0.05
#define MEAN_SIZE_TOLERANCE 0.05

/* The judged run */
#define WINDOW_REQUESTS 1000
#define SLOW_WINDOW_RATIO 1.9
#define WINDOWS_NEEDED 8
#define WAITED_SHARE 0.10
#define RAMP_BYTE_SHARE 0.05
#define RAMP_LEAST_SPREAD 0.005
#define NEARLY_IDLE_SHARE 0.05
#define IDLE_END_SHARE 0.10
#define EVEN_DEVIATIONS 5
#define EVEN_LEAST_SPREAD 0.02
#define DIP_SHARE 0.8
#define BRIEF_SHARE 0.10
#define ALIKE_RATIO 1.5
#define STUCK_S 0.0001
#define STEADY_TOLERANCE 0.02
#define STEADY_MAX_TOLERANCE 0.25
#define DRIFT_ERRORS 3

/* Naming the limit */
#define PORT_FULL 0.97
#define SINK_HELD 0.80
#define SINK_HELD_WITH_QUEUE 0.30
#define SINK_HELD_LEAST 0.03
#define SINK_AND_DATA 0.92
#define LINK_FULL 0.97
#define LINK_SATURATED 0.88
#define LINK_SATURATED_REFUSING 0.84
#define REPLAY_SHARE 0.04
#define WAITING_RATIO 1.03
#define LINK_BUSY 0.70
#define QUEUEING_RATIO 1.15
#define QUEUEING_RATIO_EVEN 1.07
#define EMPTYING_SHARE 0.25
#define STANDING_SHARE 0.95
#define BURST_ALLOWANCE 1.5
#define SERVER_FIRST_SHARE 0.50
#define STARVED_IDLE_SHARE 0.50
#define GAPS_LESSER_SHARE 0.85
#define ENGINE_FULL_SHARE 0.50
#define BUBBLE_CYCLES 2
#define TAG_HOLD_CYCLES 32
#define REFUSED_IDLE_SHARE 0.50
#define PINNED_SHARE 0.95
#define TERM_WORSE 1.05
#define POOL_AMPLE 2.0
#define ISSUE_SATURATED 0.95
#define HOST_IDLE_SHARE 0.80
#define WAIT_OVER_REFUSALS 0.50
#define HOST_LESSER_IDLE_SHARE 0.25
#define STALL_IDLE_SHARE 0.10
#define RUNNER_UP_SHARE 0.25
#define FAST_PART_SHARE 0.25
#define LEAST_GAIN 0.02

#endif /* MEASURE_THRESHOLDS_H */
