// SPDX-License-Identifier: MIT
//
// The outputs of every monitor, for the end of a port list. They have the names
// of the block's inputs, and all lag the bus by the same number of cycles.
output wire [ISSUE_LANES-1:0] issue,
output wire [16*ISSUE_LANES-1:0] issue_bytes,
output wire [16*ISSUE_LANES-1:0] issue_tag,
output wire [RETIRE_LANES-1:0] retire,
output wire [16*RETIRE_LANES-1:0] retire_bytes,
output wire [16*RETIRE_LANES-1:0] retire_tag,
output wire [15:0] occupancy,
output wire stall_no_tag,
output wire stall_no_credit,
output wire stall_no_work,
output wire stall_host,
output wire [7:0] completions,
output wire [7:0] completions_failed,
output wire completions_held,
output wire completion_beat,
output wire [WRITE_LANES-1:0] write,
output wire [16*WRITE_LANES-1:0] write_bytes,
output wire write_stall_no_credit,
output wire write_stall_no_work,
output wire write_stall_host,
output wire credit_wait_nph,
output wire credit_wait_ph,
output wire credit_wait_pd,
output wire lost_track
