// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <sys/param.h>

#include "player.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "values are copied as bytes");

#define RESET_CYCLES 4
#define FS_PER_PS 1000.0
/* Beyond one tick, which is rounding. */
#define PERIOD_TOLERANCE 0.01

static void drive(const struct pin *pin, const uint8_t *bits)
{
	uint8_t *bytes = pin->value;

	memcpy(bytes, bits, howmany(pin->bits, 8));
	if (pin->bits % 8)
		bytes[pin->bits / 8] &= (1U << pin->bits % 8) - 1;
}

static void drive_reset(struct player *player, bool in_reset)
{
	player->in_reset = in_reset;
	*(uint8_t *)player->rst_n->value = !in_reset;
}

int player_start(struct player *player, struct vcd *vcd, const struct wiring *wiring,
		 const struct top *top, uint16_t pool, struct error *error)
{
	*player = (struct player){ vcd, wiring, top, .rst_n = top_pin(top, "rst_n") };
	for (unsigned int i = 0; i < wiring->count; i++) {
		const struct wire *wire = &wiring->wires[i];
		const struct pin *pin = top_pin(top, wire->port->name);

		/* AMD's cores have four copies of a ready. */
		if (wire->signal && wire->signal->bits > pin->bits &&
		    wire->port->role != ROLE_READY)
			return error_set(error, "%s has %u bits, and the monitor takes at most %u",
					 wire->signal->name, wire->signal->bits, pin->bits);
		player->pins[i] = pin;
	}
	*(uint16_t *)top_pin(top, "pool_tags")->value = pool;
	drive_reset(player, true);
	for (unsigned int i = 0; i < RESET_CYCLES; i++)
		top->clock();
	return 0;
}

static void note_fault(struct player *player, const struct wire *wire, const char *what)
{
	if (!*player->since_reset.fault.text)
		error_set(&player->since_reset.fault, "%s: %s %s at #%" PRIu64 " (%.0f ns)",
			  vcd_name(player->vcd), wire->signal->name, what, vcd_ticks(player->vcd),
			  (double)player->time_ps / 1000);
}

static bool is_unknown(const struct wire *wire)
{
	for (unsigned int i = 0; wire->signal && i < howmany(wire->signal->bits, 8); i++)
		if (wire->signal->value.unknown[i])
			return true;
	return false;
}

/* Where a valid has a bit for each segment, so do its fields. */
static bool is_unknown_beside(const struct wire *field, const struct wire *valid)
{
	uint8_t offered = *wire_value(valid)->bits;

	if (valid->signal && valid->signal->bits > 1)
		return *wire_value(field)->unknown & offered;
	return offered && is_unknown(field);
}

static void check_wires(struct player *player)
{
	const struct wire *wires = player->wiring->wires, *valid = wires;

	player->offers = false;
	for (const struct wire *wire = wires; wire < wires + player->wiring->count; wire++) {
		enum role role = wire->port->role;

		if (role == ROLE_VALID) {
			valid = wire;
			player->offers |= *wire_value(valid)->bits;
		}
		if (role == ROLE_READY && *wire_value(valid)->bits && *wire_value(wire)->bits & 1)
			player->since_reset.open_writes += valid->port->opens;
		if (role == ROLE_FIELD ? is_unknown_beside(wire, valid) :
					 role != ROLE_DATA && is_unknown(wire))
			note_fault(player, wire, "is x or z");
	}
}

/* Cycles are turned into time by one rate. */
static void check_clock(struct player *player)
{
	typeof(player->since_reset) *since = &player->since_reset;
	uint64_t ticks = vcd_ticks(player->vcd), period = ticks - since->last_ticks;

	if (!since->edges)
		since->first_ticks = ticks;
	else if (since->edges == 1)
		since->period_ticks = period;
	else if (fabs((double)period - (double)since->period_ticks) >
		 1 + PERIOD_TOLERANCE * (double)since->period_ticks)
		note_fault(player, &player->wiring->clock, "changes its period");
	since->last_ticks = ticks;
	since->edges++;
}

static void take_edge(struct player *player)
{
	const struct wiring *wiring = player->wiring;
	const struct vcd_value *reset = wire_value(&wiring->reset);
	double ps = (double)vcd_ticks(player->vcd) * (double)vcd_tick_fs(player->vcd) / FS_PER_PS;

	player->time_ps = (uint64_t)fmin(ps, 0x1p63);
	drive_reset(player, !*reset->unknown && (*reset->bits & 1) != wiring->reset_is_low);
	for (unsigned int i = 0; i < wiring->count; i++)
		drive(player->pins[i], wire_value(&wiring->wires[i])->bits);
	if (player->in_reset) {
		memset(&player->since_reset, 0, sizeof(player->since_reset));
		return;
	}
	if (*reset->unknown)
		note_fault(player, &wiring->reset, "is x or z");
	check_wires(player);
	check_clock(player);
}

static void go_idle(struct player *player)
{
	static const struct vcd_value zero;

	player->ended = true;
	drive_reset(player, false);
	for (unsigned int i = 0; i < player->wiring->count; i++) {
		const struct port *port = player->wiring->wires[i].port;

		if (port->role != ROLE_READY && port->group != GROUP_CREDITS)
			drive(player->pins[i], zero.bits);
	}
}

int player_cycle(struct player *player, struct error *error)
{
	if (!player->ended) {
		int got = vcd_next_edge(player->vcd, player->wiring->clock.signal, error);

		if (got < 0)
			return -1;
		if (got)
			take_edge(player);
		else
			go_idle(player);
	}
	player->top->clock();
	player->cycles++;
	return 0;
}

double player_period_ps(const struct player *player)
{
	const typeof(player->since_reset) *since = &player->since_reset;

	if (since->edges < 2)
		return 0;
	return (double)(since->last_ticks - since->first_ticks) / (double)(since->edges - 1) *
	       (double)vcd_tick_fs(player->vcd) / FS_PER_PS;
}
