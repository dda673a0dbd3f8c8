# SPDX-License-Identifier: GPL-2.0-or-later
#
# Example Prometheus alerts for the metrics of "pcie-gate watch --prometheus".

groups:
  - name: pcie-gate
    rules:
      - alert: PcieTagPoolUndersized
        expr: pcie_gate_undersized == 1
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.address }} has too few tags for its target rate"

      - alert: PcieLinkTrainedDown
        expr: pcie_gate_link_trained_down == 1
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "The link of {{ $labels.address }} runs below the device's capability"

      # The total catches a bad interval between two scrapes.
      - alert: PcieCountersInvalid
        expr: pcie_gate_counters_valid == 0 or increase(pcie_gate_invalid_intervals_total[10m]) > 0
        labels:
          severity: warning
        annotations:
          summary: "The counters of {{ $labels.address }} overflowed or contradict one another"

      - alert: PcieDeviceDown
        expr: pcie_gate_up == 0
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.address }} is gone or cannot be read"

      - alert: PcieMetricsStale
        expr: time() - pcie_gate_sample_timestamp_seconds > 300
        labels:
          severity: warning
        annotations:
          summary: "pcie-gate watch has stopped renewing its metrics"

      # The rules above are silent without their metrics. The first term names each machine that
      # had them in the last day, and the second holds when no machine had.
      - alert: PcieMetricsMissing
        expr: >-
          (last_over_time(pcie_gate_sample_timestamp_seconds[1d]) unless pcie_gate_sample_timestamp_seconds)
          or absent_over_time(pcie_gate_sample_timestamp_seconds[1d])
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "The metrics of pcie-gate watch have vanished"
