# SPDX-License-Identifier: MIT
#
# Quartus, for blocks with AXI_OWN_CLOCK. List it after the files that make the clocks:
#
#   set_global_assignment -name SDC_FILE perf_evidence_crossing.sdc
#
# Each side looks at the other's data two or more of its own cycles after the flag beside
# that data flips, so the data may lag the flag by most of one cycle. If both ports have
# the same clock, leave this file out.

# The flag also feeds logic on its own clock, which stays timed as usual.
proc perf_evidence_cross {instance flag data} {
	set from [get_registers [list $instance|$flag $instance|$data]]
	set to [get_registers $instance|${flag}_meta]

	set to [add_to_collection $to [get_fanouts [get_registers $instance|$data]]]
	set_max_delay -from $from -to $to 100
	set_min_delay -from $from -to $to -100
	set_max_skew -from $from -to $to \
		-get_skew_value_from_clock_period dst_clock_period -skew_value_multiplier 0.8
}

foreach_in_collection register [get_registers -nowarn *perf_evidence_crossing|request_meta] {
	set instance [regsub {\|request_meta$} [get_register_info -name $register] {}]

	perf_evidence_cross $instance request sent_*
	perf_evidence_cross $instance acknowledge reply*
}
