/* SPDX-License-Identifier: GPL-2.0-only WITH Linux-syscall-note */
/*
 * perf_evidence: the counter block's register map, its table of counters, and
 * the interface of /dev/perf_evidenceN.
 *
 * Everything here is stable. New counters take unused ids, new taps take unused
 * bits, and new fields take reserved space. Structures have one layout for
 * 32-bit and 64-bit callers. Reserved fields read as zero; in a structure that
 * the caller fills in they must be zero, or the call fails with EINVAL.
 */
#ifndef _UAPI_PERF_EVIDENCE_H
#define _UAPI_PERF_EVIDENCE_H

#include <linux/ioctl.h>
#include <linux/types.h>

/* clang-format off */

/* Registers: little endian, 32 bits wide, read-only unless marked. */
#define PERF_EVIDENCE_WINDOW_BYTES		0x1000
#define PERF_EVIDENCE_REG_MAGIC			0x000
#define PERF_EVIDENCE_REG_VERSION		0x004	/* major << 16 | minor */
#define PERF_EVIDENCE_REG_BUILD_ID_LO		0x008
#define PERF_EVIDENCE_REG_BUILD_ID_HI		0x00c
#define PERF_EVIDENCE_REG_CLOCK_HZ		0x010
#define PERF_EVIDENCE_REG_TAGS			0x014	/* size of the tag pool */
#define PERF_EVIDENCE_REG_TAPS			0x018	/* bit n: tap n is connected */
#define PERF_EVIDENCE_REG_FLAGS			0x01c
#define PERF_EVIDENCE_REG_ADDRESS_BITS		0x020	/* of DMA addresses: 32 or 64 */
#define PERF_EVIDENCE_REG_COUNTERS		0x024	/* ids below this exist */
#define PERF_EVIDENCE_REG_STEADY_CYCLES		0x028	/* length of a steady window */
#define PERF_EVIDENCE_REG_STEADY_TAGS		0x02c	/* how far two may differ */
#define PERF_EVIDENCE_REG_COMMAND		0x040	/* write-only */
#define PERF_EVIDENCE_REG_SEQUENCE		0x048	/* snapshots latched; wraps */
#define PERF_EVIDENCE_REG_COOKIE		0x04c	/* read-write; reset zeroes it */
/* The latched value of a counter: 64 bits, low half first. */
#define PERF_EVIDENCE_REG_COUNTER(id)		(0x400 + 8 * (id))

#define PERF_EVIDENCE_MAGIC			0x44564550	/* "PEVD" */
#define PERF_EVIDENCE_VERSION_MAJOR		1
#define PERF_EVIDENCE_VERSION_MINOR		1

#define PERF_EVIDENCE_FLAG_SIMULATED		0x1
#define PERF_EVIDENCE_FLAG_READ64		0x2	/* aligned 64-bit reads work */
/* Stalls that a monitor deduces from a bus, or cannot see there; the engine reports the others. */
#define PERF_EVIDENCE_FLAG_INFERRED_NO_TAG		0x010
#define PERF_EVIDENCE_FLAG_INFERRED_NO_CREDIT		0x020
#define PERF_EVIDENCE_FLAG_INFERRED_NO_WORK		0x040
#define PERF_EVIDENCE_FLAG_INFERRED_HOST		0x080
#define PERF_EVIDENCE_FLAG_INFERRED_WRITE_NO_CREDIT	0x100
#define PERF_EVIDENCE_FLAG_INFERRED_WRITE_NO_WORK	0x200
#define PERF_EVIDENCE_FLAG_INFERRED_WRITE_HOST		0x400
/* The bus shows no TLPs, so completions counts one for each read. */
#define PERF_EVIDENCE_FLAG_INFERRED_COMPLETIONS		0x800
/* The taps cannot see a read fail, so its bytes count as delivered. */
#define PERF_EVIDENCE_FLAG_FAILURES_UNSEEN		0x1000

#define PERF_EVIDENCE_COMMAND_SNAPSHOT		0x1	/* latch every counter */
#define PERF_EVIDENCE_COMMAND_RESTART_PEAKS	0x2	/* after latching them */
#define PERF_EVIDENCE_COMMAND_CLEAR		0x4

/* Window means of occupancy are fixed-point, with this many fraction bits. */
#define PERF_EVIDENCE_MEAN_SHIFT		8

/* Each size histogram has buckets of consecutive ids, for 32 to 4096 bytes. */
#define PERF_EVIDENCE_SIZE_BUCKETS		8

/* X(bit, ID, name, meaning) */
#define PERF_EVIDENCE_TAP_TABLE(X) \
	X(0,  BASIC,        basic,        "issue, retire, occupancy and the four stalls") \
	X(1,  TAG_IDS,      tag_ids,      "the tag of each request issued and retired") \
	X(2,  COMPLETIONS,  completions,  "completion TLPs, and those that failed") \
	X(3,  TAG_LIMIT,    tag_limit,    "how many tags the engine may use now") \
	X(4,  BUFFER,       buffer,       "stalls for completion buffer space") \
	X(5,  CREDIT_WAITS, credit_waits, "waits for credits, by credit type") \
	X(6,  HELD,         held,         "completions held back by the device") \
	X(7,  WRITES,       writes,       "writes issued, and their three stalls") \
	X(8,  CREDITS,      credits,      "credits that the link partner advertised") \
	X(9,  OVERHEAD,     overhead,     "descriptor and status bytes") \
	X(10, REPLAYS,      replays,      "bytes that the link layer sent again") \
	X(11, DROPS,        drops,        "work dropped for want of queue space") \
	X(12, ARRIVALS,     arrivals,     "beats of completion data that the device takes") \
	X(13, ENGINE,       engine,       "whether the engine's own queue or table is full") \
	X(14, MONITOR,      monitor,      "whether the monitor that feeds the taps lost track")

/*
 * X(id, ID, name, tap, kind, unit, meaning)
 *
 * A counter is absent, which is not zero, unless its tap is connected and its id is
 * below REG_COUNTERS. Version 1.0 of the map ends at id 65. Kinds:
 *   SUM    only rises, and saturates at all ones; subtract two snapshots
 *   LEVEL  the value in the cycle of the snapshot
 *   MAX    the most since the peaks were restarted
 *   MIN    the least since the peaks were restarted; all ones if there was none
 */
#define PERF_EVIDENCE_COUNTER_TABLE(X) \
	X(0,  CYCLES, cycles, BASIC, SUM, "cycles", \
	  "Clock cycles") \
	X(1,  ISSUE_CYCLES, issue_cycles, BASIC, SUM, "cycles", \
	  "Cycles that issue a read") \
	X(2,  OVERFLOW, overflow, BASIC, LEVEL, "flag", \
	  "A counter has saturated since the last clear") \
	X(3,  REQUESTS_ISSUED, requests_issued, BASIC, SUM, "requests", \
	  "Read requests issued; a clear leaves those in flight") \
	X(4,  BYTES_ISSUED, bytes_issued, BASIC, SUM, "bytes", \
	  "Bytes that those requests ask for") \
	X(5,  REQUESTS_RETIRED, requests_retired, BASIC, SUM, "requests", \
	  "Read requests whose tag was released") \
	X(6,  BYTES_RETIRED, bytes_retired, BASIC, SUM, "bytes", \
	  "Bytes that those requests delivered") \
	X(7,  OCCUPANCY, occupancy, BASIC, LEVEL, "tags", \
	  "Tags in use") \
	X(8,  OCCUPANCY_ACCUM, occupancy_accum, BASIC, SUM, "tag-cycles", \
	  "Tags in use, summed over the samples") \
	X(9,  OCCUPANCY_SAMPLES, occupancy_samples, BASIC, SUM, "cycles", \
	  "Samples of occupancy, one a cycle") \
	X(10, OCCUPANCY_MAX, occupancy_max, BASIC, MAX, "tags", \
	  "Most tags in use") \
	X(11, STALL_NO_TAG, stall_no_tag, BASIC, SUM, "cycles", \
	  "A read waits for a tag") \
	X(12, STALL_NO_CREDIT, stall_no_credit, BASIC, SUM, "cycles", \
	  "A read has a tag and waits for a credit") \
	X(13, STALL_NO_WORK, stall_no_work, BASIC, SUM, "cycles", \
	  "No read is pending") \
	X(14, STALL_HOST, stall_host, BASIC, SUM, "cycles", \
	  "The PCIe core refuses a ready read") \
	X(15, STALL_OVERLAP, stall_overlap, BASIC, SUM, "cycles", \
	  "Two read stalls, or two write stalls, at once") \
	X(16, STALL_WHILE_ISSUING, stall_while_issuing, BASIC, SUM, "cycles", \
	  "A read stall beside a read, or a write stall beside a write") \
	X(17, OCCUPANCY_OVER_POOL, occupancy_over_pool, BASIC, SUM, "cycles", \
	  "More tags in use than the pool holds") \
	X(18, WINDOWS, windows, BASIC, LEVEL, "windows", \
	  "Complete steady windows since the last clear, up to 2") \
	X(19, WINDOW_MEAN_PREVIOUS, window_mean_previous, BASIC, LEVEL, "tags/256", \
	  "Mean occupancy of the window before the latest") \
	X(20, WINDOW_MEAN_CURRENT, window_mean_current, BASIC, LEVEL, "tags/256", \
	  "Mean occupancy of the latest complete window") \
	X(21, STEADY, steady, BASIC, LEVEL, "flag", \
	  "Those two windows are complete, not idle, and agree") \
	X(22, READ_SIZE_32, read_size_32, BASIC, SUM, "requests", \
	  "Reads of 1 to 32 application bytes") \
	X(23, READ_SIZE_64, read_size_64, BASIC, SUM, "requests", \
	  "Reads of 33 to 64 application bytes") \
	X(24, READ_SIZE_128, read_size_128, BASIC, SUM, "requests", \
	  "Reads of 65 to 128 application bytes") \
	X(25, READ_SIZE_256, read_size_256, BASIC, SUM, "requests", \
	  "Reads of 129 to 256 application bytes") \
	X(26, READ_SIZE_512, read_size_512, BASIC, SUM, "requests", \
	  "Reads of 257 to 512 application bytes") \
	X(27, READ_SIZE_1024, read_size_1024, BASIC, SUM, "requests", \
	  "Reads of 513 to 1024 application bytes") \
	X(28, READ_SIZE_2048, read_size_2048, BASIC, SUM, "requests", \
	  "Reads of 1025 to 2048 application bytes") \
	X(29, READ_SIZE_4096, read_size_4096, BASIC, SUM, "requests", \
	  "Reads of over 2048 application bytes") \
	X(30, RTT_SUM, rtt_sum, TAG_IDS, SUM, "cycles", \
	  "Round trips timed, from tag allocation to release, summed") \
	X(31, RTT_COUNT, rtt_count, TAG_IDS, SUM, "requests", \
	  "Round trips timed, one tag at a time") \
	X(32, RTT_MIN, rtt_min, TAG_IDS, MIN, "cycles", \
	  "Shortest round trip timed") \
	X(33, RTT_MAX, rtt_max, TAG_IDS, MAX, "cycles", \
	  "Longest round trip timed") \
	X(34, RTT_UNLOADED_SUM, rtt_unloaded_sum, TAG_IDS, SUM, "cycles", \
	  "Round trips of requests that entered an empty pool, summed") \
	X(35, RTT_UNLOADED_COUNT, rtt_unloaded_count, TAG_IDS, SUM, "requests", \
	  "Retired requests that entered an empty pool") \
	X(36, COMPLETIONS, completions, COMPLETIONS, SUM, "TLPs", \
	  "Completion TLPs received") \
	X(37, COMPLETIONS_FAILED, completions_failed, COMPLETIONS, SUM, "TLPs", \
	  "Completions with an error status, poisoned or timed out") \
	X(38, POOL_FULL, pool_full, TAG_LIMIT, SUM, "cycles", \
	  "Every usable tag is in use") \
	X(39, STALL_NO_BUFFER, stall_no_buffer, BUFFER, SUM, "cycles", \
	  "A read has a tag and waits for completion buffer space") \
	X(40, CREDIT_WAIT_NPH, credit_wait_nph, CREDIT_WAITS, SUM, "cycles", \
	  "A read lacks a non-posted header credit while a tag is free") \
	X(41, CREDIT_WAIT_PH, credit_wait_ph, CREDIT_WAITS, SUM, "cycles", \
	  "A write lacks a posted header credit") \
	X(42, CREDIT_WAIT_PD, credit_wait_pd, CREDIT_WAITS, SUM, "cycles", \
	  "A write lacks posted data credits") \
	X(43, COMPLETIONS_HELD, completions_held, HELD, SUM, "cycles", \
	  "Completion data waits for the device to take it") \
	X(44, WRITE_CYCLES, write_cycles, WRITES, SUM, "cycles", \
	  "Cycles that issue a write") \
	X(45, WRITES_ISSUED, writes_issued, WRITES, SUM, "TLPs", \
	  "Write TLPs issued") \
	X(46, BYTES_WRITTEN, bytes_written, WRITES, SUM, "bytes", \
	  "Payload of those writes") \
	X(47, WRITE_STALL_NO_CREDIT, write_stall_no_credit, WRITES, SUM, "cycles", \
	  "A write waits for credits") \
	X(48, WRITE_STALL_NO_WORK, write_stall_no_work, WRITES, SUM, "cycles", \
	  "No write is pending") \
	X(49, WRITE_STALL_HOST, write_stall_host, WRITES, SUM, "cycles", \
	  "The PCIe core refuses a ready write") \
	X(50, WRITE_SIZE_32, write_size_32, WRITES, SUM, "TLPs", \
	  "Writes of 1 to 32 application bytes") \
	X(51, WRITE_SIZE_64, write_size_64, WRITES, SUM, "TLPs", \
	  "Writes of 33 to 64 application bytes") \
	X(52, WRITE_SIZE_128, write_size_128, WRITES, SUM, "TLPs", \
	  "Writes of 65 to 128 application bytes") \
	X(53, WRITE_SIZE_256, write_size_256, WRITES, SUM, "TLPs", \
	  "Writes of 129 to 256 application bytes") \
	X(54, WRITE_SIZE_512, write_size_512, WRITES, SUM, "TLPs", \
	  "Writes of 257 to 512 application bytes") \
	X(55, WRITE_SIZE_1024, write_size_1024, WRITES, SUM, "TLPs", \
	  "Writes of 513 to 1024 application bytes") \
	X(56, WRITE_SIZE_2048, write_size_2048, WRITES, SUM, "TLPs", \
	  "Writes of 1025 to 2048 application bytes") \
	X(57, WRITE_SIZE_4096, write_size_4096, WRITES, SUM, "TLPs", \
	  "Writes of over 2048 application bytes") \
	X(58, CREDITS_NPH, credits_nph, CREDITS, LEVEL, "credits", \
	  "Non-posted header credits advertised; 0 is unlimited") \
	X(59, CREDITS_PH, credits_ph, CREDITS, LEVEL, "credits", \
	  "Posted header credits advertised; 0 is unlimited") \
	X(60, CREDITS_PD, credits_pd, CREDITS, LEVEL, "credits", \
	  "Posted data credits advertised; 0 is unlimited") \
	X(61, READ_OVERHEAD_BYTES, read_overhead_bytes, OVERHEAD, SUM, "bytes", \
	  "Descriptor and status bytes among the bytes of reads issued") \
	X(62, WRITE_OVERHEAD_BYTES, write_overhead_bytes, OVERHEAD, SUM, "bytes", \
	  "Descriptor and status bytes among the bytes written") \
	X(63, REPLAY_RX_BYTES, replay_rx_bytes, REPLAYS, SUM, "bytes", \
	  "TLP bytes sent again toward the device") \
	X(64, REPLAY_TX_BYTES, replay_tx_bytes, REPLAYS, SUM, "bytes", \
	  "TLP bytes sent again toward the host") \
	X(65, DROPS, drops, DROPS, SUM, "transfers", \
	  "Transfers dropped for want of queue space") \
	X(66, READ_BUSY, read_busy, BASIC, SUM, "cycles", \
	  "At least one read is outstanding") \
	X(67, STUCK_MAX, stuck_max, BASIC, MAX, "cycles", \
	  "Longest stretch with work waiting and nothing moving") \
	X(68, COMPLETION_CYCLES, completion_cycles, ARRIVALS, SUM, "cycles", \
	  "The device takes a beat of completion data") \
	X(69, ENGINE_FULL, engine_full, ENGINE, SUM, "cycles", \
	  "The engine's own queue or table is full") \
	X(70, LOST_CYCLES, lost_cycles, MONITOR, SUM, "cycles", \
	  "The bus monitor has lost track, so the counts are void")

#define PERF_EVIDENCE_TAP_ENUM(bit, ID, ...)	PERF_EVIDENCE_TAP_##ID = 1 << (bit),
#define PERF_EVIDENCE_COUNTER_ENUM(id, ID, ...)	PERF_EVIDENCE_##ID = (id),

enum perf_evidence_tap {
	PERF_EVIDENCE_TAP_TABLE(PERF_EVIDENCE_TAP_ENUM)
};

enum perf_evidence_counter {
	PERF_EVIDENCE_COUNTER_TABLE(PERF_EVIDENCE_COUNTER_ENUM)
	PERF_EVIDENCE_NR_COUNTERS	/* known to this header; it grows */
};

/* clang-format on */

enum perf_evidence_kind {
	PERF_EVIDENCE_KIND_SUM,
	PERF_EVIDENCE_KIND_LEVEL,
	PERF_EVIDENCE_KIND_MAX,
	PERF_EVIDENCE_KIND_MIN,
};

#define PERF_EVIDENCE_MAX_COUNTERS 128
#define PERF_EVIDENCE_MAX_HOPS 16
#define PERF_EVIDENCE_CAP_DWORDS 15

/**
 * struct perf_evidence_info - what the block says of itself
 * @build_id: chosen by whoever built the design
 * @version: of the register map, major << 16 | minor
 * @index: the N of /dev/perf_evidenceN
 * @clock_hz: the rate at which cycles count
 * @tags: size of the tag pool
 * @taps: the PERF_EVIDENCE_TAP_* that are connected
 * @flags: PERF_EVIDENCE_FLAG_*
 * @address_bits: width of the engine's DMA addresses
 * @steady_cycles: length of a steady window
 * @steady_tags: how far two window means may differ and still agree
 * @reserved: zero
 */
struct perf_evidence_info {
	__u64 build_id;
	__u32 version;
	__u32 index;
	__u32 clock_hz;
	__u32 tags;
	__u32 taps;
	__u32 flags;
	__u32 address_bits;
	__u32 steady_cycles;
	__u32 steady_tags;
	__u32 reserved[21];
};

/**
 * struct perf_evidence_snapshot - every counter, from one cycle
 * @time_ns: CLOCK_MONOTONIC when the counters were latched
 * @epoch: rises when the block is reset or cleared; never subtract across it
 * @dropped: stream only: snapshots lost since the stream started
 * @sequence: the block's snapshot number, which all readers advance
 * @reserved: zero
 * @present: bit (id % 64) of word (id / 64) is set if @value[id] is a reading
 * @value: by enum perf_evidence_counter. Sums are the block's own, so a reader's
 *         baseline is an earlier snapshot of the same epoch. Peaks cover the
 *         time since this open file's previous snapshot, or since it was opened.
 */
struct perf_evidence_snapshot {
	__u64 time_ns;
	__u64 epoch;
	__u64 dropped;
	__u32 sequence;
	__u32 reserved[5];
	__u64 present[PERF_EVIDENCE_MAX_COUNTERS / 64];
	__u64 value[PERF_EVIDENCE_MAX_COUNTERS];
};

/**
 * struct perf_evidence_sizing - tags = ceil(rate x round trip / bytes a request)
 * @rate_bytes_per_s: in: the target; zero is EINVAL
 * @round_trip_ps: in: the unloaded round trip; zero is EINVAL
 * @request_bytes: in: bytes a request, at most 4096; zero is EINVAL
 * @usable_tags: out: the least of the pool and the tag space enabled now
 * @required_tags: out: at @request_bytes; ERANGE if it does not fit
 * @required_tags_at_mps: out: at @mps_bytes, or 0 if that is unknown
 * @mps_bytes: out: the Max Payload Size negotiated now, or 0 if unknown
 * @mrrs_bytes: out: the Max Read Request Size set now, or 0 if unknown
 * @undersized: out: 1 if @required_tags exceeds @usable_tags
 * @undersized_at_mps: out: likewise; 1 also if @mps_bytes is unknown
 * @reserved: zero
 */
struct perf_evidence_sizing {
	__u64 rate_bytes_per_s;
	__u64 round_trip_ps;
	__u32 request_bytes;
	__u32 usable_tags;
	__u64 required_tags;
	__u64 required_tags_at_mps;
	__u32 mps_bytes;
	__u32 mrrs_bytes;
	__u32 undersized;
	__u32 undersized_at_mps;
	__u32 reserved[10];
};

/* The hop has a PCI Express capability, and @cap holds it. */
#define PERF_EVIDENCE_HOP_EXPRESS 0x1
/* The hop is a virtual function; the next hop is its physical function, if visible. */
#define PERF_EVIDENCE_HOP_VIRTUAL 0x2
/* The hop is the physical function of the hop before it. */
#define PERF_EVIDENCE_HOP_PHYSICAL 0x4
/* On such a hop: its SR-IOV capability enables 10-bit tags for its virtual functions. */
#define PERF_EVIDENCE_HOP_VF_10_BIT_TAGS 0x8

/**
 * struct perf_evidence_hop - one function on the way to the root
 * @domain: PCI domain
 * @bus: bus number
 * @devfn: device << 3 | function
 * @flags: PERF_EVIDENCE_HOP_*
 * @vendor: vendor id
 * @device: device id
 * @cap: the PCI Express capability, as dwords from its start, in CPU byte
 *       order; those that a version 1 capability lacks are zero
 * @reserved: zero
 */
struct perf_evidence_hop {
	__u32 domain;
	__u8 bus;
	__u8 devfn;
	__u16 flags;
	__u16 vendor;
	__u16 device;
	__u32 cap[PERF_EVIDENCE_CAP_DWORDS];
	__u32 reserved[6];
};

/**
 * struct perf_evidence_path - config space from the device upward, read afresh
 * @count: hops filled in; @hop[0] is the device
 * @reserved: zero
 * @hop: the functions
 */
struct perf_evidence_path {
	__u32 count;
	__u32 reserved[3];
	struct perf_evidence_hop hop[PERF_EVIDENCE_MAX_HOPS];
};

#define PERF_EVIDENCE_MIN_PERIOD_NS 1000000ULL
#define PERF_EVIDENCE_MAX_PERIOD_NS 3600000000000ULL

/**
 * struct perf_evidence_stream - periodic snapshots for one open file
 * @period_ns: time between snapshots, within the limits above; 0 stops them
 * @reserved: zero
 *
 * read() then returns whole struct perf_evidence_snapshot records. poll()
 * reports POLLIN when one waits, and POLLHUP when the device is gone.
 */
struct perf_evidence_stream {
	__u64 period_ns;
	__u32 reserved[6];
};

#define PERF_EVIDENCE_IOC_TYPE 0xe7
#define PERF_EVIDENCE_IOC_INFO _IOR(PERF_EVIDENCE_IOC_TYPE, 0, struct perf_evidence_info)
#define PERF_EVIDENCE_IOC_SNAPSHOT _IOR(PERF_EVIDENCE_IOC_TYPE, 1, struct perf_evidence_snapshot)
#define PERF_EVIDENCE_IOC_SIZING _IOWR(PERF_EVIDENCE_IOC_TYPE, 2, struct perf_evidence_sizing)
#define PERF_EVIDENCE_IOC_PATH _IOR(PERF_EVIDENCE_IOC_TYPE, 3, struct perf_evidence_path)
/* Clears the block and starts a new epoch for every reader. Needs write access. */
#define PERF_EVIDENCE_IOC_CLEAR _IO(PERF_EVIDENCE_IOC_TYPE, 4)
#define PERF_EVIDENCE_IOC_STREAM _IOW(PERF_EVIDENCE_IOC_TYPE, 5, struct perf_evidence_stream)

#endif /* _UAPI_PERF_EVIDENCE_H */
