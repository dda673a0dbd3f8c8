# SPDX-License-Identifier: MIT
#
# Vivado, for blocks with AXI_OWN_CLOCK. It must be read after the clocks are made:
#
#   read_xdc perf_evidence_crossing.xdc
#   set_property PROCESSING_ORDER LATE [get_files perf_evidence_crossing.xdc]
#   set_property USED_IN_SYNTHESIS false [get_files perf_evidence_crossing.xdc]
#
# Each side looks at the other's data two or more of its own cycles after the flag beside
# that data flips, so one cycle is allowed for the way. set_clock_groups or set_false_path
# between the two clocks would override these bounds. If both ports have the same clock,
# leave this file out.

set perf_evidence_all [get_cells -hierarchical -filter {IS_SEQUENTIAL && NAME =~ *perf_evidence_crossing/*}]
set perf_evidence_there [filter $perf_evidence_all {NAME =~ */request_reg || NAME =~ */sent_*_reg*}]
set perf_evidence_back [filter $perf_evidence_all {NAME =~ */acknowledge_reg || NAME =~ */reply_reg*}]
set perf_evidence_port [get_clocks -of_objects $perf_evidence_there]
set perf_evidence_engine [get_clocks -of_objects $perf_evidence_back]

set_max_delay -datapath_only -from $perf_evidence_there -to $perf_evidence_engine \
	[get_property -min PERIOD $perf_evidence_engine]
set_max_delay -datapath_only -from $perf_evidence_back -to $perf_evidence_port \
	[get_property -min PERIOD $perf_evidence_port]
