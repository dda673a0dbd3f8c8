// SPDX-License-Identifier: MIT
//
// Every issue and every retire counts, whatever else its cycle holds.

`COUNTS(issued, ID_REQUESTS_ISSUED, 32'($countones(issue)))
`COUNTS(retired, ID_REQUESTS_RETIRED, 32'($countones(retire)))
