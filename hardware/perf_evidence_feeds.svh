// SPDX-License-Identifier: MIT
//
// The shape of what each counter is fed. For use inside a module that has the
// register map, the numbers of lanes and RTT_BITS.

// All the buckets of a histogram are shaped like its first.
function automatic integer shaped_like(input integer id);
	shaped_like = id;
	if (id >= ID_READ_SIZE_32 && id <= ID_READ_SIZE_4096)
		shaped_like = ID_READ_SIZE_32;
	if (id >= ID_WRITE_SIZE_32 && id <= ID_WRITE_SIZE_4096)
		shaped_like = ID_WRITE_SIZE_32;
endfunction

// How many cycles the feed is behind the taps.
function automatic integer stage_of(input integer id);
	case (shaped_like(id))
	ID_STALL_OVERLAP, ID_STALL_WHILE_ISSUING, ID_OCCUPANCY_OVER_POOL, ID_POOL_FULL,
	ID_READ_BUSY, ID_STUCK_MAX, ID_RTT_SUM, ID_RTT_COUNT, ID_RTT_MIN, ID_RTT_MAX,
	ID_RTT_UNLOADED_SUM, ID_RTT_UNLOADED_COUNT:
		stage_of = 2;
	ID_BYTES_RETIRED, ID_BYTES_WRITTEN, ID_READ_SIZE_32, ID_WRITE_SIZE_32, ID_STEADY:
		stage_of = 3;
	ID_BYTES_ISSUED, ID_READ_OVERHEAD_BYTES, ID_WRITE_OVERHEAD_BYTES:
		stage_of = 4;
	default:
		stage_of = 1;
	endcase
endfunction

function automatic integer feed_bits_of(input integer id);
	case (shaped_like(id))
	ID_REQUESTS_ISSUED, ID_READ_SIZE_32: feed_bits_of = $clog2(ISSUE_LANES + 1);
	ID_REQUESTS_RETIRED: feed_bits_of = $clog2(RETIRE_LANES + 1);
	ID_WRITES_ISSUED, ID_WRITE_SIZE_32: feed_bits_of = $clog2(WRITE_LANES + 1);
	ID_BYTES_ISSUED, ID_READ_OVERHEAD_BYTES: feed_bits_of = 16 + $clog2(ISSUE_LANES);
	ID_BYTES_RETIRED: feed_bits_of = 16 + $clog2(RETIRE_LANES);
	ID_BYTES_WRITTEN, ID_WRITE_OVERHEAD_BYTES: feed_bits_of = 16 + $clog2(WRITE_LANES);
	ID_OCCUPANCY, ID_OCCUPANCY_ACCUM, ID_OCCUPANCY_MAX, ID_CREDITS_NPH, ID_CREDITS_PH,
	ID_CREDITS_PD, ID_REPLAY_RX_BYTES, ID_REPLAY_TX_BYTES: feed_bits_of = 16;
	ID_COMPLETIONS, ID_COMPLETIONS_FAILED, ID_DROPS: feed_bits_of = 8;
	ID_RTT_SUM, ID_RTT_UNLOADED_SUM, ID_RTT_MIN, ID_RTT_MAX: feed_bits_of = RTT_BITS;
	ID_WINDOW_MEAN_PREVIOUS, ID_WINDOW_MEAN_CURRENT: feed_bits_of = 16 + MEAN_SHIFT;
	ID_WINDOWS: feed_bits_of = 2;
	ID_STUCK_MAX: feed_bits_of = 32;
	default: feed_bits_of = 1;
	endcase
endfunction

// How many bits of a sum are flip-flops: room for 256 steps, and for what a clear
// leaves in it. The round trips that end in 256 cycles cannot overlap, so 39 bits
// hold those of any length.
function automatic integer low_bits_of(input integer id);
	low_bits_of = feed_bits_of(id) + 8;
	if (low_bits_of > 39)
		low_bits_of = 39;
	if (id == ID_REQUESTS_ISSUED)
		low_bits_of = 16;
	if (id == ID_BYTES_ISSUED)
		low_bits_of = 31;
endfunction
