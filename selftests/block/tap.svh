// SPDX-License-Identifier: GPL-2.0-or-later
//
// For a test bench: results as TAP.

int tests = 0, failures = 0;

task automatic check(string name, bit good);
	tests++;
	failures += int'(!good);
	if (!good)
		$write("not ");
	$display("ok %0d %s", tests, name);
endtask

task automatic finish_tests;
	$display("1..%0d", tests);
	if (failures != 0)
		$fatal(1, "%0d failed", failures);
	$finish;
endtask
