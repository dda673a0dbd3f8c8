// SPDX-License-Identifier: MIT
//
// The block's register port, for the end of a top's list. A top has no other output.
input wire s_axil_aclk, s_axil_aresetn,		// ignored without AXI_OWN_CLOCK
input wire [11:0] s_axil_awaddr, s_axil_araddr,
input wire [AXI_DATA_BITS-1:0] s_axil_wdata,
input wire [AXI_DATA_BITS/8-1:0] s_axil_wstrb,
input wire s_axil_awvalid, s_axil_wvalid, s_axil_bready, s_axil_arvalid, s_axil_rready,
output wire s_axil_awready, s_axil_wready, s_axil_bvalid, s_axil_arready, s_axil_rvalid,
output wire [1:0] s_axil_bresp, s_axil_rresp,
output wire [AXI_DATA_BITS-1:0] s_axil_rdata
