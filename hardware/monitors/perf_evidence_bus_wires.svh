// SPDX-License-Identifier: MIT
//
// The wires from a monitor to the block, for use inside a module that has set the lanes.
wire [ISSUE_LANES-1:0] issue;
wire [16*ISSUE_LANES-1:0] issue_bytes, issue_tag;
wire [RETIRE_LANES-1:0] retire;
wire [16*RETIRE_LANES-1:0] retire_bytes, retire_tag;
wire [WRITE_LANES-1:0] write;
wire [16*WRITE_LANES-1:0] write_bytes;
wire [15:0] occupancy, credits_nph, credits_ph, credits_pd;
wire [7:0] completions, completions_failed;
wire stall_no_tag, stall_no_credit, stall_no_work, stall_host;
wire write_stall_no_credit, write_stall_no_work, write_stall_host;
wire credit_wait_nph, credit_wait_ph, credit_wait_pd;
wire completions_held, completion_beat, lost_track;
