// SPDX-License-Identifier: MIT
//
// Every cycle with overlapping stalls is counted, and no other.

`COUNTS(overlap, ID_STALL_OVERLAP, 32'(!$onehot0(read_stalls) || !$onehot0(write_stalls)))
