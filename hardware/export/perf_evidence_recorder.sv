// SPDX-License-Identifier: MIT
//
// For a test bench: reads the counter block through its register port, and writes
// evidence for `pcie-gate check`. It has no DPI and no delays. Its ports have the
// names of the block's, so `.*` joins the two.
//
// Keep `run` low during the probe, and high from the start of the load. Raise
// `stop` after the load, and end the simulation once `done` is high.
`include "perf_evidence_require.svh"

module perf_evidence_recorder #(
	parameter FILE = "evidence.jsonl",	// is replaced; +evidence=FILE names another
	parameter integer AXI_DATA_BITS = 32,
	parameter integer SNAPSHOT_CYCLES = 1024,
	// The config space that the card is to have
	parameter integer LINK_GENERATION = 4,
	parameter integer LINK_WIDTH = 16,
	parameter integer MPS = 256,
	parameter integer MRRS = 512,
	parameter integer TAG_SPACE = 256	// 32, 256 with Extended Tags, or 768 with 10 bits
) (
	input wire clk,				// the register port's
	input wire rst_n,
	input wire run,
	input wire stop,
	output logic done,

	output wire [11:0] s_axil_awaddr, s_axil_araddr,
	output wire [AXI_DATA_BITS-1:0] s_axil_wdata,
	output wire [AXI_DATA_BITS/8-1:0] s_axil_wstrb,
	output logic s_axil_awvalid, s_axil_wvalid, s_axil_arvalid,
	output wire s_axil_bready, s_axil_rready,
	input wire s_axil_awready, s_axil_wready, s_axil_bvalid, s_axil_arready, s_axil_rvalid,
	input wire [AXI_DATA_BITS-1:0] s_axil_rdata
);
	`include "perf_evidence_map.svh"
	`include "export/perf_evidence_names.svh"

	`PERF_EVIDENCE_REQUIRE(bad_generation, LINK_GENERATION >= 1 && LINK_GENERATION <= 7,
		"LINK_GENERATION must be from 1 to 7")
	`PERF_EVIDENCE_REQUIRE(bad_width, LINK_WIDTH <= 32 && LINK_WIDTH == 1 << $clog2(LINK_WIDTH),
		"LINK_WIDTH must be a power of two up to 32")
	`PERF_EVIDENCE_REQUIRE(bad_mps, MPS >= 128 && MPS <= 4096 && MPS == 1 << $clog2(MPS),
		"MPS must be a power of two from 128 to 4096")
	`PERF_EVIDENCE_REQUIRE(bad_mrrs, MRRS >= 128 && MRRS <= 4096 && MRRS == 1 << $clog2(MRRS),
		"MRRS must be a power of two from 128 to 4096")
	`PERF_EVIDENCE_REQUIRE(bad_tag_space, TAG_SPACE == 32 || TAG_SPACE == 256 || TAG_SPACE == 768,
		"TAG_SPACE must be 32, 256 or 768")

	// More than a monitor and the block together lag their bus by
	localparam integer DRAIN_CYCLES = 64;
	localparam integer BYTES = AXI_DATA_BITS / 8;
	localparam integer SNAPSHOT = COMMAND_SNAPSHOT | COMMAND_RESTART_PEAKS;
	localparam integer FIRST_COUNTER = 32'(REG_COUNTER_0);
	localparam integer END_OF_COUNTERS = FIRST_COUNTER + 8 * NR_COUNTERS;

	// Nothing outside this module reads what it assigns at once.
	// verilator lint_off BLKSEQ
	logic [31:0] words[0:1023];		// the register window, as last read
	integer file = 0, records = 0, epoch = 0;
	logic [31:0] crc = '1;

	function automatic [31:0] register(input [11:0] offset);
		register = words[10'(offset >> 2)];
	endfunction

	function automatic [63:0] count(input integer id);
		count = {words[FIRST_COUNTER / 4 + 2 * id + 1], words[FIRST_COUNTER / 4 + 2 * id]};
	endfunction

	// The checksum is zlib's CRC-32. In `text`, ' stands for " and | ends the line.
	logic [31:0] crc_table[0:255];

	task automatic put(input string text);
		logic [7:0] letter;

		for (int n = 0; n < text.len(); n++) begin
			letter = text[n];
			if (letter == "'")
				letter = 8'h22;
			if (letter == "|")
				letter = 8'h0a;
			crc = crc >> 8 ^ crc_table[crc[7:0] ^ letter];
			$fwrite(file, "%c", letter);
		end
	endtask

	task automatic begin_record(input string kind);
		put($sformatf("{'type':'%s','number':%0d", kind, records));
		records++;
	endtask

	task automatic put_inferred;
		logic [31:0] flags;
		integer id;

		flags = register(REG_FLAGS) >> 4 & 'h1ff;
		put(",'inferred':[");
		for (int n = 0; flags != 0; n++) begin
			case (16 << n)
			FLAG_INFERRED_NO_TAG: id = ID_STALL_NO_TAG;
			FLAG_INFERRED_NO_CREDIT: id = ID_STALL_NO_CREDIT;
			FLAG_INFERRED_NO_WORK: id = ID_STALL_NO_WORK;
			FLAG_INFERRED_HOST: id = ID_STALL_HOST;
			FLAG_INFERRED_WRITE_NO_CREDIT: id = ID_WRITE_STALL_NO_CREDIT;
			FLAG_INFERRED_WRITE_NO_WORK: id = ID_WRITE_STALL_NO_WORK;
			FLAG_INFERRED_WRITE_HOST: id = ID_WRITE_STALL_HOST;
			FLAG_INFERRED_COMPLETIONS: id = ID_COMPLETIONS;
			default: id = ID_COMPLETIONS_FAILED;
			endcase
			if (flags[0])
				put($sformatf("'%s'", counter_name(id)));
			if (flags[0] && flags != 1)
				put(",");
			flags = flags >> 1;
		end
		put("]");
	endtask

	// An endpoint's PCI Express capability. From Gen6, a link is in flit mode.
	task automatic put_path;
		localparam integer LINK = LINK_WIDTH << 4 | LINK_GENERATION;
		localparam integer PAYLOAD = $clog2(MPS / 128), REQUEST = $clog2(MRRS / 128);
		localparam integer EXTENDED = 32'(TAG_SPACE > 32), TEN_BITS = 32'(TAG_SPACE > 256);
		localparam integer FLITS = 32'(LINK_GENERATION >= 6);

		put(",'path':[{'address':'0000:01:00.0','vendor':0,'device':0,'express':");
		put($sformatf("{'flags':%0d,'devcap':%0d,'devctl':%0d,", FLITS << 15 | 2,
			      1 << 5 | PAYLOAD, REQUEST << 12 | EXTENDED << 8 | PAYLOAD << 5));
		put($sformatf("'lnkcap':%0d,'lnkctl':0,'lnksta':%0d,", LINK, LINK));
		put($sformatf("'devcap2':%0d,'devctl2':%0d,", TEN_BITS << 17, TEN_BITS << 12));
		put($sformatf("'lnkcap2':0,'lnkctl2':0,'lnksta2':%0d}}]", FLITS << 10));
	endtask

	task automatic write_header;
		string name;

		if (register(REG_MAGIC) !== MAGIC)
			$fatal(1, "perf_evidence_recorder: no counter block answers; check s_axil_*");
		if (!$value$plusargs("evidence=%s", name))
			name = FILE;
		file = $fopen(name, "wb");
		if (file == 0)
			$fatal(1, "perf_evidence_recorder: cannot create %s", name);
		for (int n = 0; n < 256; n++) begin
			crc_table[n] = n;
			repeat (8)
				crc_table[n] = crc_table[n] >> 1 ^ (crc_table[n] % 2 != 0 ? 'hedb88320 : 0);
		end

		begin_record("header");
		put(",'format':'pcie-gate-evidence','version':1,'simulated':true,'device':");
		put($sformatf("{'build_id':'%08x%08x','block_version':%0d,", register(REG_BUILD_ID_HI),
			      register(REG_BUILD_ID_LO), register(REG_VERSION)));
		put($sformatf("'clock_hz':%0d,'tags':%0d,'address_bits':%0d", register(REG_CLOCK_HZ),
			      register(REG_TAGS), register(REG_ADDRESS_BITS)));
		put_inferred();
		put("}");
		put_path();
		put("}|");
	endtask

	task automatic write_phase(input string name);
		begin_record("phase");
		put($sformatf(",'name':'%s'}|", name));
	endtask

	task automatic write_snapshot;
		begin_record("snapshot");
		put($sformatf(",'time_ns':%0d,'epoch':%0d,'counters':{",
			      96'(count(ID_CYCLES)) * 1_000_000_000 / 96'(register(REG_CLOCK_HZ)), epoch));
		for (int id = 0; id < NR_COUNTERS; id++) begin
			if ((register(REG_TAPS) >> counter_row(id) / 4 & 1) != 0) begin
				if (^count(id) === 1'bx)
					$fatal(1, "perf_evidence_recorder: %s is x; a tap was x or z after reset",
					       counter_name(id));
				if (id != 0)
					put(",");
				put($sformatf("'%s':%0d", counter_name(id), count(id)));
			end
		end
		put("}}|");
	endtask

	// A load that still has reads in flight did not end by itself.
	task automatic write_end;
		logic [31:0] checksum;

		checksum = ~crc;
		begin_record("end");
		if (count(ID_OCCUPANCY) == 0)
			put(",'status':0,'workload':'exited'");
		else
			put(",'status':0,'workload':'stopped'");
		put($sformatf(",'count':%0d,'checksum':'%08x'}|", records - 1, checksum));
		$fclose(file);
	endtask

	localparam [1:0] IDENTIFYING = 0, WAITING = 1, LATCHING = 2, READING = 3;

	logic [1:0] state = IDENTIFYING;
	logic busy = 0, probed = 0, running = 0, starts = 0, ends = 0, ended = 0;
	integer offset = 0, waited = 0, drained = 0;

	initial {done, s_axil_awvalid, s_axil_wvalid, s_axil_arvalid} = 0;

	assign s_axil_awaddr = REG_COMMAND;
	assign s_axil_wdata = AXI_DATA_BITS'(SNAPSHOT);
	assign s_axil_wstrb = BYTES'(4'hf);
	assign s_axil_araddr = 12'(offset);
	assign {s_axil_bready, s_axil_rready} = 2'b11;

	// The run's first snapshot is also the probe's last.
	task automatic take_snapshot;
		if (!running && !starts && !probed) begin
			write_phase("probe");
			probed = 1;
		end
		if (starts && probed)
			write_snapshot();
		if (starts)
			write_phase("run");
		running = running || starts;
		write_snapshot();
		if (ends)
			write_end();
		ended = ends;
	endtask

	task automatic take_word;
		for (int n = 0; n < BYTES / 4; n++)
			words[offset / 4 + n] = s_axil_rdata[32*n +: 32];
		offset <= offset + BYTES;
		if (state == IDENTIFYING && offset >= 32'(REG_ADDRESS_BITS)) begin
			if (file == 0)
				write_header();
			waited = SNAPSHOT_CYCLES;
			state = WAITING;
		end else if (state == READING && run && !running && !starts) begin
			// The start of the run does not wait for a snapshot of the probe.
			state = WAITING;
		end else if (offset + BYTES == END_OF_COUNTERS) begin
			take_snapshot();
			state = WAITING;
		end
	endtask

	always @(posedge clk) begin
		waited++;
		drained = stop === 1'b1 ? drained + 1 : 0;
		if (s_axil_awready)
			s_axil_awvalid <= 0;
		if (s_axil_wready)
			s_axil_wvalid <= 0;
		if (s_axil_arready)
			s_axil_arvalid <= 0;

		if (ended) begin
			done <= 1;
		end else if (rst_n !== 1'b1) begin
			epoch += 32'(state != IDENTIFYING);
			{state, busy} = {IDENTIFYING, 1'b0};
			{s_axil_awvalid, s_axil_wvalid, s_axil_arvalid} <= 0;
			offset <= 0;
		end else if (state == WAITING) begin
			starts = run === 1'b1 && !running;
			ends = drained > DRAIN_CYCLES;
			if (starts || ends || waited >= SNAPSHOT_CYCLES) begin
				{s_axil_awvalid, s_axil_wvalid} <= 2'b11;
				waited = 0;
				state = LATCHING;
			end
		end else if (state == LATCHING) begin
			offset <= FIRST_COUNTER;
			if (s_axil_bvalid)
				state = READING;
		end else if (!busy) begin
			s_axil_arvalid <= 1;
			busy = 1;
		end else if (s_axil_rvalid) begin
			busy = 0;
			take_word();
		end
	end
	// verilator lint_on BLKSEQ
endmodule
