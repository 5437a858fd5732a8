# Alert rules for the metrics of a weekly "railcheck drift --live --metrics". List this file under rule_files in prometheus.yml.
# 691200 seconds are eight days: change both if railcheck runs more often.
groups:
  - name: railcheck
    rules:
      - alert: RailcheckError
        expr: railcheck_finding{severity="error"} == 1
        labels:
          severity: critical
        annotations:
          summary: '{{ $labels.kind }} at {{ $labels.device }}{{ with $labels.port }} {{ . }}{{ end }}{{ with $labels.rack }}, rack {{ . }}{{ end }}'
          description: The report has the job that repairs it. Run railcheck again after the repair, or waive the finding.

      - alert: RailcheckWarning
        expr: railcheck_finding{severity="warning"} == 1
        labels:
          severity: warning
        annotations:
          summary: '{{ $labels.kind }} at {{ $labels.device }}{{ with $labels.port }} {{ . }}{{ end }}{{ with $labels.rack }}, rack {{ . }}{{ end }}'
          description: The report says what was seen. Run railcheck again after the repair, or waive the finding.

      - alert: RailcheckTooManyFaults
        expr: railcheck_findings_omitted > 0
        labels:
          severity: critical
        annotations:
          summary: '{{ $value }} more faults have no alert of their own'
          description: The report lists them all.

      - alert: RailcheckIncomplete
        expr: railcheck_verdict{verdict="incomplete"} == 1
        labels:
          severity: warning
        annotations:
          summary: Part of the fabric was not seen
          description: It may hold a fault. The report lists what was not checked.

      - alert: RailcheckEvidenceOld
        expr: time() - railcheck_evidence_timestamp_seconds > 691200
        labels:
          severity: warning
        annotations:
          summary: 'The oldest evidence was read {{ $value | humanizeDuration }} ago'
          description: The verdict may no longer hold. Check that collection still reaches the devices.

      - alert: RailcheckNotRunning
        expr: time() - railcheck_last_run_timestamp_seconds > 691200 or absent(railcheck_last_run_timestamp_seconds)
        for: 1h
        labels:
          severity: warning
        annotations:
          summary: railcheck has written no metrics lately
          description: See "journalctl -u railcheck-drift", and check that node_exporter serves the file.
