# SPDX-License-Identifier: GPL-2.0-or-later
#
# For "promtool test rules": each alert fires for the device at fault, and only for it.

rule_files: [../../userspace/monitoring/alerts.yml]
evaluation_interval: 1m
tests:
  - interval: 1m
    input_series:
      - {series: 'pcie_gate_undersized{address="bad"}', values: 1x10}
      - {series: 'pcie_gate_undersized{address="good"}', values: 0x10}
      - {series: 'pcie_gate_link_trained_down{address="bad"}', values: 1x10}
      - {series: 'pcie_gate_link_trained_down{address="brief"}', values: 0 1 0x8}
      - {series: 'pcie_gate_counters_valid{address="bad"}', values: 0x10}
      - {series: 'pcie_gate_counters_valid{address="brief"}', values: 1x30}
      - {series: 'pcie_gate_invalid_intervals_total{address="bad"}', values: 0+12x10}
      - {series: 'pcie_gate_invalid_intervals_total{address="brief"}', values: 0 0 1x28}
      - {series: 'pcie_gate_up{address="bad"}', values: 1 0x9}
      - {series: 'pcie_gate_up{address="brief"}', values: 1 1 1 1 1 0 1x4}
      - {series: pcie_gate_sample_timestamp_seconds, values: 0+60x6 360x20}
    alert_rule_test:
      - {alertname: PcieTagPoolUndersized, eval_time: 4m}
      - alertname: PcieTagPoolUndersized
        eval_time: 6m
        exp_alerts:
          - exp_labels: {address: bad, severity: warning}
            exp_annotations: {summary: bad has too few tags for its target rate}
      - alertname: PcieLinkTrainedDown
        eval_time: 6m
        exp_alerts:
          - exp_labels: {address: bad, severity: warning}
            exp_annotations: {summary: The link of bad runs below the device's capability}
      - alertname: PcieCountersInvalid
        eval_time: 6m
        exp_alerts:
          - exp_labels: {address: bad, severity: warning}
            exp_annotations: {summary: The counters of bad overflowed or contradict one another}
          - exp_labels: {address: brief, severity: warning}
            exp_annotations: {summary: The counters of brief overflowed or contradict one another}
      - {alertname: PcieCountersInvalid, eval_time: 25m}
      - alertname: PcieDeviceDown
        eval_time: 5m
        exp_alerts:
          - exp_labels: {address: bad, severity: critical}
            exp_annotations: {summary: bad is gone or cannot be read}
      - {alertname: PcieMetricsStale, eval_time: 10m}
      - alertname: PcieMetricsStale
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: pcie-gate watch has stopped renewing its metrics}

  - interval: 1m
    input_series:
      - {series: 'pcie_gate_sample_timestamp_seconds{instance="bad"}', values: 0 60 stale}
      - {series: 'pcie_gate_sample_timestamp_seconds{instance="brief"}', values: 0 stale 120+60x20}
    alert_rule_test:
      - {alertname: PcieMetricsMissing, eval_time: 6m}
      - alertname: PcieMetricsMissing
        eval_time: 8m
        exp_alerts:
          - exp_labels: {instance: bad, severity: warning}
            exp_annotations: {summary: The metrics of pcie-gate watch have vanished}

  - interval: 1m
    alert_rule_test:
      - alertname: PcieMetricsMissing
        eval_time: 6m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: The metrics of pcie-gate watch have vanished}
