// SPDX-License-Identifier: MIT
//
// `PERF_EVIDENCE_REQUIRE(label, holds, message), among a module's items, refuses
// parameters for which `holds` is false.
`ifndef PERF_EVIDENCE_REQUIRE

// Without tasks at elaboration, Icarus stops at time 0, and Quartus for want of a module.
`ifdef __ICARUS__
`define PERF_EVIDENCE_REFUSE(message) initial $fatal(1, message);
`elsif ALTERA_RESERVED_QIS
`define PERF_EVIDENCE_REFUSE(message) perf_evidence_has_a_bad_parameter refused ();
`else
`define PERF_EVIDENCE_REFUSE(message) $error(message);
`endif

`define PERF_EVIDENCE_REQUIRE(label, holds, message) \
	generate if (!(holds)) begin : label `PERF_EVIDENCE_REFUSE(message) end endgenerate

`endif
