// SPDX-License-Identifier: GPL-2.0-or-later
/* top.h for one shape. The script `model` has Verilator make Vtop.h, and lists its ports in pins.h. */
#include "Vtop.h"
#include "top.h"

namespace
{
/* Otherwise the model starts a pool of threads that it never uses. */
VerilatedContext *single_threaded()
{
	VerilatedContext *context = new VerilatedContext;

	context->threads(1);
	return context;
}

Vtop &rtl = *new Vtop(single_threaded());

#define PIN(name, high) { #name, &rtl.name, (high) + 1 },

const pin pins[] = {
#include "pins.h"
	{},
};

void cycle()
{
	rtl.clk = 0;
	rtl.eval_step();
	rtl.clk = 1;
	rtl.eval_step();
}
} // namespace

extern "C" const top replay_top = { pins, cycle };
