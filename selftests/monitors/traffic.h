/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Seeded random traffic on each bus. A model makes whole transactions and then
 * encodes them, so it knows what happened without decoding anything.
 */
#ifndef TRAFFIC_H
#define TRAFFIC_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define MAX_LANES 4
#define MAX_SIGNALS 32
#define MAX_SIGNAL_BITS 512

/* The first are a monitor's parameters, in lower case. */
#define SETTINGS(X)            \
	X(data_bits, 256)      \
	X(id_bits, 4)          \
	X(bursts, 256)         \
	X(rq_straddle, 0)      \
	X(rc_straddle, 0)      \
	X(core_tags, 0)        \
	X(segments, 2)         \
	X(tx_ready_latency, 0) \
	X(rx_ready_latency, 0) \
	X(tag_bits, 8)         \
	X(tag_hold_cycles, 5)  \
	X(pending, 0)          \
	X(credits, 0)          \
	X(credit_reserve, 0)   \
	X(pool, 24)            \
	X(seed, 1)             \
	X(cycles, 2000)        \
	X(resets, 2)           \
	X(errors, 1)           \
	X(split_first, 0)      \
	X(mishap, 0)

struct settings {
#define X(name, value) unsigned int name;
	SETTINGS(X)
#undef X
};

extern struct settings settings;

/* Traffic that no monitor can follow. It comes half way through. */
enum mishap {
	MISHAP_NONE,
	MISHAP_STRAY, /* a read beat, or a tag from the core, that no request awaits */
	MISHAP_OVERTAKE, /* between two IDs that share a queue */
	MISHAP_FLOOD, /* more requests than the monitor has room for */
	MISHAP_NO_END, /* a packet starts inside another */
	MISHAP_NO_START,
	MISHAP_WIDE_TAG,
	MISHAP_SAME_TAG, /* on two requests in one beat */
	MISHAP_NO_CREDITS, /* cfg_fc_sel never selects them */
};

struct signal {
	const char *name;
	unsigned int bits;
	bool idle; /* it means nothing in this cycle */
	bool bit[MAX_SIGNAL_BITS];
};

struct transfer {
	unsigned int serial, bytes;
};

/* One direction of the bus in one cycle. */
struct direction {
	bool moves, refused, pending;
};

/* What happened in one cycle. */
struct truth {
	bool reset, mishap;
	unsigned int issues, retires, writes, expired;
	struct transfer issued[MAX_LANES], retired[MAX_LANES], written[MAX_LANES];
	unsigned int completions, failed, good_bytes;
	bool data_moves, data_refused;
	struct direction reads, write_side;
	bool out_of[3]; /* NPH, PH and PD */
	unsigned int advertised[3];
};

struct bus {
	const char *name;
	void (*declare)(void);
	void (*reset)(void);
	/* Sets the signals for one cycle. Returns whether anything is still in flight. */
	bool (*cycle)(bool offers_work, struct truth *truth);
	bool one_stream; /* for reads and writes; retires then share their bytes too */
};

extern const struct bus axi4_bus, amd_bus, tlp_bus;
extern unsigned int now;

unsigned int below(unsigned int bound);
bool percent(unsigned int chance);
/* A chance in percent that changes every few hundred cycles, so that queues fill and empty. */
unsigned int mood(unsigned int which);
bool mishap_due(enum mishap mishap);

struct signal *signal_new(const char *name, unsigned int bits);
void signal_put(struct signal *signal, unsigned int low, unsigned int bits, uint64_t value);
void signal_set(struct signal *signal, uint64_t value);
void signal_scramble(struct signal *signal, bool idle);

/* Compares the taps that bench.sv printed with @truth. Returns 0 if they agree. */
int score(const struct bus *bus, const struct truth *truth, unsigned int cycles, FILE *taps);

#endif /* TRAFFIC_H */
