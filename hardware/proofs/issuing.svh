// SPDX-License-Identifier: MIT
//
// Every cycle that both stalls and issues is counted, and no other.

`COUNTS(issuing, ID_STALL_WHILE_ISSUING, 32'((|issue && |read_stalls) || (|write && |write_stalls)))
