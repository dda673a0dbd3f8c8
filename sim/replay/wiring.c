// SPDX-License-Identifier: GPL-2.0-or-later
#include <endian.h>
#include <stdlib.h>
#include <string.h>

#include "wiring.h"

#define MAX_NAME 512

/* Each list has the port's own name first. */
static const char *const clocks[] = { "clk", "aclk", "user_clk", "clock", NULL };
static const char *const high_resets[] = { "rst", "reset", "user_reset", NULL };
static const char *const low_resets[] = { "rst_n", "aresetn", "resetn", "reset_n", "rstn", NULL };

struct search {
	struct vcd *vcd;
	const struct names *names;
	const char *scope;
};

/* What --signal gives for @port, or NULL. */
static const char *given_for(const struct names *names, const char *port)
{
	size_t length = strlen(port);

	for (unsigned int i = 0; i < names->signal_count; i++)
		if (!strncmp(names->signals[i], port, length) && names->signals[i][length] == '=')
			return names->signals[i] + length + 1;
	return NULL;
}

static bool is_number(const char *text)
{
	return text && *text && !text[strspn(text, "0123456789")];
}

/* Whether @path is @end, or ends with a dot and that. */
static bool ends_with(const char *path, const char *end)
{
	size_t length = strlen(path), wanted = strlen(end);

	return length >= wanted && !strcasecmp(path + length - wanted, end) &&
	       (length == wanted || path[length - wanted - 1] == '.');
}

static bool is_called(const struct vcd_variable *variable, const char *prefix, const char *name)
{
	size_t length = strlen(prefix);

	return name && !strncasecmp(variable->name, prefix, length) &&
	       !strcasecmp(variable->name + length, name);
}

/* A name from --signal takes no prefix, and if it has a dot, its own scope. */
static bool drives(const struct search *search, const struct vcd_variable *variable,
		   const char *prefix, const struct port *port)
{
	const char *given = given_for(search->names, port->name);
	char path[MAX_NAME];

	if (given && strchr(given, '.'))
		return ends_with(TEXT_SET(path, "%s.%s", variable->scope, variable->name), given);
	if (search->scope && strcmp(variable->scope, search->scope))
		return false;
	if (given)
		return is_called(variable, "", given);
	return is_called(variable, prefix, port->name) || is_called(variable, prefix, port->alias);
}

static const struct vcd_variable *look_up(const struct search *search, const char *prefix,
					  const struct port *port)
{
	for (const struct vcd_variable *at = vcd_variables(search->vcd); at->name; at++)
		if (drives(search, at, prefix, port))
			return at;
	return NULL;
}

static int say_missing(const struct search *search, const char *prefix, const char *port,
		       struct error *error)
{
	const char *given = given_for(search->names, port), *scope = search->scope;

	return error_set(error,
			 "%s has no signal %s%s in %s; give --scope, --prefix, or --signal %s=NAME",
			 vcd_name(search->vcd), given ? "" : prefix, given ?: port,
			 scope			      ?:
				 search->names->scope ?:
							"any scope",
			 port);
}

/* The one that has the bus's first signal that is not tied. */
static int choose_scope(struct search *search, const struct port *port, struct error *error)
{
	const struct names *names = search->names;
	const char *scope = NULL;

	while (port[1].name && is_number(given_for(names, port->name)))
		port++;
	for (const struct vcd_variable *at = vcd_variables(search->vcd); at->name; at++) {
		if (!drives(search, at, names->prefix, port) ||
		    (names->scope && !ends_with(at->scope, names->scope)))
			continue;
		if (scope && strcmp(scope, at->scope))
			return error_set(error, "%s has %s in both %s and %s; choose with --scope",
					 vcd_name(search->vcd), at->name, scope, at->scope);
		scope = at->scope;
	}
	if (!scope)
		return say_missing(search, names->prefix, port->name, error);
	search->scope = scope;
	return 0;
}

/* Returns 1 if it is connected, 0 if the waveform lacks it, or -1. */
static int connect_wire(const struct search *search, const char *prefix, const struct port *port,
			struct wire *wire, struct error *error)
{
	const char *given = given_for(search->names, port->name);
	const struct vcd_variable *variable;

	if (is_number(given)) {
		uint64_t number = htole64(strtoull(given, NULL, 10));

		memcpy(wire->tied.bits, &number, sizeof(number));
		return 1;
	}
	variable = look_up(search, prefix, port);
	if (!variable)
		return given ? say_missing(search, prefix, port->name, error) : 0;
	wire->signal = vcd_watch(search->vcd, variable, error);
	return wire->signal ? 1 : -1;
}

/* A clock or a reset has one of a few names, and often lacks the bus's prefix. */
static int connect_common(const struct search *search, const char *const *usual, struct wire *wire,
			  struct error *error)
{
	const char *const prefixes[] = { search->names->prefix, "" };
	int found = 0;

	for (size_t i = 0; i < ARRAY_SIZE(prefixes); i++)
		for (const char *const *name = usual; *name && !found; name++) {
			const struct port port = { *usual, .alias = *name };

			found = connect_wire(search, prefixes[i], &port, wire, error);
		}
	if (found > 0 && wire->signal && wire->signal->bits != 1)
		return error_set(error, "%s has %u bits, and is no clock or reset",
				 wire->signal->name, wire->signal->bits);
	return found;
}

static int connect_clock_and_reset(const struct search *search, struct wiring *wiring,
				   struct error *error)
{
	int found = connect_common(search, clocks, &wiring->clock, error);

	if (found < 0)
		return -1;
	if (!wiring->clock.signal)
		return say_missing(search, "", *clocks, error);
	found = 0;
	if (!given_for(search->names, *low_resets))
		found = connect_common(search, high_resets, &wiring->reset, error);
	wiring->reset_is_low = !found;
	if (!found)
		found = connect_common(search, low_resets, &wiring->reset, error);
	if (!found)
		return say_missing(search, "", *high_resets, error);
	return found < 0 ? -1 : 0;
}

static int check_given(const struct bus *bus, const struct names *names, struct error *error)
{
	unsigned int known = !!given_for(names, *clocks) +
			     (given_for(names, *high_resets) || given_for(names, *low_resets));
	char ports[MAX_NAME] = "clk, rst or rst_n";

	for (const struct port *port = bus->ports; port->name; port++) {
		known += !!given_for(names, port->name);
		TEXT_ADD(ports, ", %s", port->name);
	}
	if (known == names->signal_count)
		return 0;
	return error_set(error,
			 "--signal takes PORT=NAME once for a port, and these are the ports: %s",
			 ports);
}

int wiring_find(struct vcd *vcd, const struct bus *bus, const struct names *names,
		struct wiring *wiring, struct error *error)
{
	struct search search = { vcd, names, NULL };

	*wiring = (struct wiring){};
	if (check_given(bus, names, error) || choose_scope(&search, bus->ports, error) ||
	    connect_clock_and_reset(&search, wiring, error))
		return -1;
	for (const struct port *port = bus->ports; port->name; port++) {
		struct wire *wire = &wiring->wires[wiring->count];
		int found = connect_wire(&search, names->prefix, port, wire, error);

		if (found < 0)
			return -1;
		wire->port = port;
		wiring->count += (unsigned int)found;
	}
	for (unsigned int i = 0, at = 0; bus->ports[i].name; i++) {
		const struct port *port = &bus->ports[i];

		if (at < wiring->count && wiring->wires[at].port == port)
			at++;
		else if (port->group == GROUP_BUS || wiring_has(wiring, port->group))
			return say_missing(&search, names->prefix, port->name, error);
	}
	return 0;
}

bool wiring_has(const struct wiring *wiring, enum group group)
{
	for (unsigned int i = 0; i < wiring->count; i++)
		if (wiring->wires[i].port->group == group)
			return true;
	return false;
}

const struct vcd_signal *wiring_signal(const struct wiring *wiring, const char *port)
{
	for (unsigned int i = 0; i < wiring->count; i++)
		if (!strcmp(wiring->wires[i].port->name, port))
			return wiring->wires[i].signal;
	return NULL;
}
