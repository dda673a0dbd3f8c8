// SPDX-License-Identifier: MIT
//
// For use inside a module. Lanes and byte enables both come in fours.

// verilator lint_off VARHIDDEN
function automatic [2:0] ones(input [3:0] four);
	ones[0] = ^four;
	ones[1] = !(&four) && ((four[0] && four[1]) || (four[2] && four[3]) ||
			       (|four[1:0] && |four[3:2]));
	ones[2] = &four;
endfunction
// verilator lint_on VARHIDDEN
