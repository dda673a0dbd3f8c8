// SPDX-License-Identifier: MIT
//
// Every source, for a simulator's -f. Set PERF_EVIDENCE to this folder. For
// synthesis, leave out export/, which writes files.
+incdir+${PERF_EVIDENCE}
${PERF_EVIDENCE}/perf_evidence.sv
${PERF_EVIDENCE}/perf_evidence_adapter.sv
${PERF_EVIDENCE}/perf_evidence_axil.sv
${PERF_EVIDENCE}/perf_evidence_bank.sv
${PERF_EVIDENCE}/perf_evidence_block.sv
${PERF_EVIDENCE}/perf_evidence_counters.sv
${PERF_EVIDENCE}/perf_evidence_crossing.sv
${PERF_EVIDENCE}/perf_evidence_flight.sv
${PERF_EVIDENCE}/perf_evidence_lanes.sv
${PERF_EVIDENCE}/perf_evidence_peak.sv
${PERF_EVIDENCE}/perf_evidence_registers.sv
${PERF_EVIDENCE}/perf_evidence_sizes.sv
${PERF_EVIDENCE}/perf_evidence_steady.sv
${PERF_EVIDENCE}/perf_evidence_stuck.sv
${PERF_EVIDENCE}/perf_evidence_sum.sv
${PERF_EVIDENCE}/perf_evidence_timer.sv
${PERF_EVIDENCE}/perf_evidence_totals.sv
