// SPDX-License-Identifier: MIT
//
// The block's own parameters, for the end of a top's list. perf_evidence_block describes them.
parameter [31:0] CLOCK_HZ = 250_000_000,
parameter [63:0] BUILD_ID = 0,
parameter [0:0] SIMULATED = 0,
parameter [0:0] READ64 = 0,
parameter integer ADDRESS_BITS = 64,
parameter integer AXI_DATA_BITS = 32,
parameter integer STEADY_CYCLES = 65536,
parameter integer STEADY_TAGS = 2,
parameter integer RTT_BITS = 24,
parameter [0:0] AXI_OWN_CLOCK = 0,
parameter integer AXI_TIMEOUT = 4096
