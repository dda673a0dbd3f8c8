// SPDX-License-Identifier: MIT
//
// Every cycle with a read outstanding, a beat of completion data or a full engine
// is counted, and no other. So is every cycle, which these are shares of.

`COUNTS(cycles, ID_CYCLES, 32'd1)
`COUNTS(busy, ID_READ_BUSY, {31'd0, occupancy != 0})
`COUNTS(beats, ID_COMPLETION_CYCLES, 32'(completion_beat))
`COUNTS(full, ID_ENGINE_FULL, 32'(engine_full))
