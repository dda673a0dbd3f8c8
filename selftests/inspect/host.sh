#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
#
# inspect around fio on QEMU's NVMe, under the stock driver. The drive is on NUMA node 1 of 2,
# behind an IOMMU. One boot gathers it all.

# shellcheck source=selftests/inspect/lib.sh
. selftests/inspect/lib.sh

cat >"$tmp/gather" <<'END'
drive=0000:81:00.0
fio="fio --name=t --filename=/dev/nvme0n1 --direct=1 --bs=128k --time_based --runtime=2"
part() { name=$1; shift; "$@" >$name 2>$name.err; }
bind() {
	vm-bind nvme $drive
	for _ in $(seq 600); do [ -b /dev/nvme0n1 ] || sleep 0.1; done
	chmod a+r /dev/nvme0n1
}
settings() { lspci -vv -s 80: && lspci -vv -s 81:; }
bind
part before settings
part local pcie-gate inspect $drive --json -- numactl -N 1 -m 1 $fio --output-format=json
part after settings
part error pcie-gate inspect $drive --json -- sh -c "numactl -N 1 -m 1 $fio &&
	vm-monitor pcie_aer_inject_error -c nvme-port BAD_TLP"
echo $drive >/sys/bus/pci/drivers/nvme/unbind
echo DMA >/sys/bus/pci/devices/$drive/iommu_group/type
bind
part user as-user pcie-gate inspect $drive -- numactl -N 0 -m 0 $fio
part given pcie-gate inspect $drive --json --measured 100MB/s
END

boot() {
	top=$PWD
	cd "$tmp"
	chmod a+rx .
	"$top/selftests/vm" --no-device --no-driver --iommu --numa --nvme --timeout 900 \
		--allow-log 'PCIe Bus Error|error status/mask|BadTLP' -- sh -e gather
}

# about PART [FILTER]
about() {
	cp "$tmp/$1" "$tmp/out"
	cp "$tmp/$1.err" "$tmp/err"
	holds "${2:-true}"
}

takes_the_rate() {
	about local ".measured_bytes_per_s == $(jq '.jobs[0].read.bw_bytes' "$tmp/local.err") and
		.benchmark == \"fio\" and .direction == \"write\" and .transfer_bytes == 131072"
}

# The drive has no AER capability, so a run with no error is not known to have had none.
reads_the_host() {
	about local '.host | .iommu == "lazy" and .nodes == [0, 1] and .device_nodes == [1] and
		.cpu_nodes == [1] and .memory_nodes == [1] and .link_errors == null'
	holds '[.causes[].id] == ["not_the_link", "iommu"]'
}

# QEMU 7.2 latches the error, and sends Linux no message to count.
sees_the_error() {
	about error '.host | .link_errors == 1 and .link_errors_at == "0000:80:00.0"'
	holds '.causes[] | select(.id == "link_errors") | .evidence | test("BadTLP")'
}

without_root() {
	cp "$tmp/user" "$tmp/out"
	says "from fio"
	says "the likeliest cause is a remote NUMA node"
	says "device 1; command 0; its memory 0"
	says "in strict mode"
	says "Needs root"
}

without_a_command() {
	about given '.host | .iommu == "strict" and .cpu_nodes == null and .link_errors == null'
}

check "the guest boots" boot
check "it takes fio's rate" takes_the_rate
check "it reads the nodes and the IOMMU's mode" reads_the_host
check "it changes no setting" cmp "$tmp/before" "$tmp/after"
check "it sees an error at the root port" sees_the_error
check "an ordinary user gets the nodes and the IOMMU, and hears what needs root" without_root
check "a rate that is given says nothing of the run" without_a_command
tap_done
