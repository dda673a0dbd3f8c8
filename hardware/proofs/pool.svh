// SPDX-License-Identifier: MIT
//
// Every cycle with more tags in use than the pool holds is counted, and no other.
// The sum of occupancy misses no cycle.

`COUNTS(tag_cycles, ID_OCCUPANCY_ACCUM, 32'(occupancy))
`COUNTS(over_pool, ID_OCCUPANCY_OVER_POOL, 32'(occupancy > pool_tags))
