// SPDX-License-Identifier: GPL-2.0-or-later
#include <string.h>
#include <sys/param.h>

#include "wiring.h"

/* clang-format off */
#define PENDING_PORTS \
	{ "read_pending", ROLE_LEVEL, .group = GROUP_PENDING }, \
	{ "write_pending", ROLE_LEVEL, .group = GROUP_PENDING }
/* clang-format on */

static const struct port axi4_ports[] = {
	{ "arvalid", .role = ROLE_VALID },
	{ "arready", .role = ROLE_READY },
	{ "arid", .role = ROLE_FIELD },
	{ "arlen", .role = ROLE_FIELD },
	{ "arsize", .role = ROLE_FIELD },
	{ "rvalid", .role = ROLE_VALID },
	{ "rready", .role = ROLE_READY },
	{ "rid", .role = ROLE_FIELD },
	{ "rlast", .role = ROLE_FIELD },
	{ "rresp", .role = ROLE_FIELD },
	{ "awvalid", ROLE_VALID, GROUP_WRITES, .opens = 1 },
	{ "awready", ROLE_READY, .group = GROUP_WRITES },
	{ "wvalid", ROLE_VALID, .group = GROUP_WRITES },
	{ "wready", ROLE_READY, .group = GROUP_WRITES },
	{ "wstrb", ROLE_FIELD, .group = GROUP_WRITES },
	{ "wlast", ROLE_FIELD, .group = GROUP_WRITES },
	{ "bvalid", ROLE_VALID, GROUP_WRITES, .opens = -1 },
	{ "bready", ROLE_READY, .group = GROUP_WRITES },
	{ "bresp", ROLE_FIELD, .group = GROUP_WRITES },
	PENDING_PORTS,
	{},
};

static const struct port amd_ports[] = {
	{ "rq_tvalid", ROLE_VALID, .alias = "s_axis_rq_tvalid" },
	{ "rq_tready", ROLE_READY, .alias = "s_axis_rq_tready" },
	{ "rq_tlast", ROLE_FIELD, .alias = "s_axis_rq_tlast" },
	{ "rq_tdata", ROLE_DATA, .alias = "s_axis_rq_tdata" },
	{ "rq_tuser", ROLE_DATA, .alias = "s_axis_rq_tuser" },
	{ "rc_tvalid", ROLE_VALID, .alias = "m_axis_rc_tvalid" },
	{ "rc_tready", ROLE_READY, .alias = "m_axis_rc_tready" },
	{ "rc_tlast", ROLE_FIELD, .alias = "m_axis_rc_tlast" },
	{ "rc_tdata", ROLE_DATA, .alias = "m_axis_rc_tdata" },
	{ "rc_tuser", ROLE_DATA, .alias = "m_axis_rc_tuser" },
	{ "pcie_rq_tag_vld0", ROLE_LEVEL, GROUP_TAG0, .alias = "pcie_rq_tag_vld" },
	{ "pcie_rq_tag0", ROLE_DATA, GROUP_TAG0, .alias = "pcie_rq_tag" },
	{ "pcie_rq_tag_vld1", ROLE_LEVEL, .group = GROUP_TAG1 },
	{ "pcie_rq_tag1", ROLE_DATA, .group = GROUP_TAG1 },
	{ "cfg_fc_sel", ROLE_LEVEL, .group = GROUP_CREDITS },
	{ "cfg_fc_nph", ROLE_LEVEL, .group = GROUP_CREDITS },
	{ "cfg_fc_ph", ROLE_LEVEL, .group = GROUP_CREDITS },
	{ "cfg_fc_pd", ROLE_LEVEL, .group = GROUP_CREDITS },
	PENDING_PORTS,
	{},
};

static const struct port tlp_ports[] = {
	{ "tx_valid", ROLE_VALID, .alias = "tx_st_valid" },
	{ "tx_ready", ROLE_READY, .alias = "tx_st_ready" },
	{ "tx_sop", ROLE_FIELD, .alias = "tx_st_sop" },
	{ "tx_eop", ROLE_FIELD, .alias = "tx_st_eop" },
	{ "tx_hdr", ROLE_DATA, .alias = "tx_st_hdr" },
	{ "rx_valid", ROLE_VALID, .alias = "rx_st_valid" },
	{ "rx_ready", ROLE_READY, .alias = "rx_st_ready" },
	{ "rx_sop", ROLE_FIELD, .alias = "rx_st_sop" },
	{ "rx_eop", ROLE_FIELD, .alias = "rx_st_eop" },
	{ "rx_hdr", ROLE_DATA, .alias = "rx_st_hdr" },
	{ "tx_free_nph", ROLE_LEVEL, .group = GROUP_CREDITS },
	{ "tx_free_ph", ROLE_LEVEL, .group = GROUP_CREDITS },
	{ "tx_free_pd", ROLE_LEVEL, .group = GROUP_CREDITS },
	PENDING_PORTS,
	{},
};

/* A port that is tied to a number has any width. */
static int expect_bits(const struct wiring *wiring, const char *port, unsigned int least,
		       unsigned int most, const char *by, struct error *error)
{
	const struct vcd_signal *signal = wiring_signal(wiring, port);

	if (!signal || (signal->bits >= least && signal->bits <= most))
		return 0;
	return error_set(error, "%s has %u bits, where %s calls for %u", signal->name, signal->bits,
			 by, most);
}

static unsigned int bits_of(const struct wiring *wiring, const char *port)
{
	const struct vcd_signal *signal = wiring_signal(wiring, port);

	return signal ? signal->bits : 0;
}

/* A narrower bus is the low part of the widest, so few shapes are ever built. */
static int shape_axi4(const struct wiring *wiring, const struct settings *settings,
		      char *parameters, size_t size, struct error *error)
{
	unsigned int strobes = settings->data_bits / 8, ids = settings->id_bits;

	if (settings->data_bits != UNSET &&
	    expect_bits(wiring, "wstrb", strobes, strobes, "data_bits", error))
		return -1;
	if (ids != UNSET && expect_bits(wiring, "arid", ids, ids, "id_bits", error))
		return -1;
	text_add(parameters, size, " DATA_BITS=1024 ID_BITS=%d WRITES=%d",
		 bits_of(wiring, "arid") > 8 ? 32 : 8, wiring_has(wiring, GROUP_WRITES));
	return 0;
}

static void add_credits(const struct wiring *wiring, const struct settings *settings,
			char *parameters, size_t size)
{
	if (wiring_has(wiring, GROUP_CREDITS))
		text_add(parameters, size, " CREDITS=1 CREDIT_RESERVE=%u",
			 settings->credit_reserve);
}

static int shape_amd(const struct wiring *wiring, const struct settings *settings, char *parameters,
		     size_t size, struct error *error)
{
	bool is_given = settings->data_bits != UNSET;
	unsigned int bits = is_given ? settings->data_bits : bits_of(wiring, "rq_tdata");
	const char *by = is_given ? "data_bits" : "rq_tdata";
	bool wide = bits == 512, rq = wide && settings->straddle;

	if (settings->rq_straddle != UNSET)
		rq = settings->rq_straddle;
	if (bits < 64 || bits > 512 || !powerof2(bits))
		return error_set(error, "RQ and RC have 64, 128, 256 or 512 bits, not %u", bits);
	if (expect_bits(wiring, "rq_tdata", bits, bits, by, error) ||
	    expect_bits(wiring, "rc_tdata", bits, bits, by, error) ||
	    expect_bits(wiring, "rq_tuser", wide ? 137 : 60, wide ? 137 : 62, by, error) ||
	    expect_bits(wiring, "rc_tuser", wide ? 161 : 75, wide ? 161 : 75, by, error))
		return -1;
	if ((rq && !wide) || (settings->straddle && bits < 256))
		return error_set(error, "straddle needs 256 bits on RC and 512 on RQ, not %u",
				 bits);
	if (settings->core_tags && !wiring_has(wiring, GROUP_TAG0))
		return error_set(error, "core_tags needs the signal pcie_rq_tag_vld0");
	text_add(parameters, size, " DATA_BITS=%u RQ_STRADDLE=%d RC_STRADDLE=%u CORE_TAGS=%u", bits,
		 rq, settings->straddle, settings->core_tags);
	add_credits(wiring, settings, parameters, size);
	return 0;
}

static int shape_tlp(const struct wiring *wiring, const struct settings *settings, char *parameters,
		     size_t size, struct error *error)
{
	static const char *const flags[] = { "tx_sop", "tx_eop", "rx_valid", "rx_sop", "rx_eop" };
	unsigned int segments = bits_of(wiring, "tx_valid"), header = 128 * segments;

	if (segments < 1 || segments > 4)
		return error_set(error, "tx_valid has a bit for each of 1 to 4 segments, not %u",
				 segments);
	for (size_t i = 0; i < ARRAY_SIZE(flags); i++)
		if (expect_bits(wiring, flags[i], segments, segments, "tx_valid", error))
			return -1;
	if (expect_bits(wiring, "tx_hdr", header, header, "tx_valid", error) ||
	    expect_bits(wiring, "rx_hdr", header, header, "tx_valid", error))
		return -1;
	text_add(parameters, size,
		 " SEGMENTS=%u TAG_BITS=10 TX_READY_LATENCY=%u RX_READY_LATENCY=%u", segments,
		 settings->tx_ready_latency, settings->rx_ready_latency);
	add_credits(wiring, settings, parameters, size);
	return 0;
}

const struct bus *bus_named(const char *name)
{
	static const struct bus buses[] = {
		{ "axi4", BUS_AXI4, axi4_ports, shape_axi4 },
		{ "amd", BUS_AMD, amd_ports, shape_amd },
		{ "tlp", BUS_TLP, tlp_ports, shape_tlp },
	};

	for (size_t i = 0; i < ARRAY_SIZE(buses); i++)
		if (!strcmp(name, buses[i].name))
			return &buses[i];
	return NULL;
}
