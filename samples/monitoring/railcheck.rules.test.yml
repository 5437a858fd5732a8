# promtool test rules railcheck.rules.test.yml
rule_files: [railcheck.rules.yml]
evaluation_interval: 5m

tests:
  - name: a healthy hall is quiet for a week, and then its metrics are old
    interval: 5m
    input_series:
      - {series: 'railcheck_verdict{verdict="pass"}', values: 1+0x2400}
      - {series: 'railcheck_verdict{verdict="incomplete"}', values: 0+0x2400}
      - {series: railcheck_findings_omitted, values: 0+0x2400}
      - {series: railcheck_last_run_timestamp_seconds, values: 0+0x2400}
      - {series: railcheck_evidence_timestamp_seconds, values: 0+0x2400}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 7d, exp_samples: []}
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 8d2h
        exp_samples:
          - {labels: '{alertname="RailcheckEvidenceOld"}', value: 1}
          - {labels: '{alertname="RailcheckNotRunning"}', value: 1}

  - name: an old snapshot that was judged just now
    interval: 5m
    input_series:
      - {series: railcheck_last_run_timestamp_seconds, values: 0+0x30}
      - {series: railcheck_evidence_timestamp_seconds, values: -864000+0x30}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS)
        eval_time: 2h
        exp_samples:
          - {labels: '{alertname="RailcheckEvidenceOld"}', value: 1}

  - name: a fault says where it is, until it is repaired
    interval: 5m
    input_series:
      - {series: 'railcheck_finding{kind="down",severity="error",device="gpu03",port="rail1",rack="A01"}', values: 1 1 stale}
      - {series: 'railcheck_finding{kind="acs",severity="warning",device="gpu04"}', values: 1 1 1}
    alert_rule_test:
      - alertname: RailcheckError
        eval_time: 5m
        exp_alerts:
          - exp_labels: {kind: down, severity: critical, device: gpu03, port: rail1, rack: A01}
            exp_annotations:
              summary: down at gpu03 rail1, rack A01
              description: The report has the job that repairs it. Run railcheck again after the repair, or waive the finding.
      - {alertname: RailcheckError, eval_time: 10m, exp_alerts: []}
      - alertname: RailcheckWarning
        eval_time: 10m
        exp_alerts:
          - exp_labels: {kind: acs, severity: warning, device: gpu04}
            exp_annotations:
              summary: acs at gpu04
              description: The report says what was seen. Run railcheck again after the repair, or waive the finding.

  - name: a gap, too many faults, and no time of the last run
    interval: 5m
    input_series:
      - {series: 'railcheck_verdict{verdict="incomplete"}', values: 1+0x30}
      - {series: railcheck_findings_omitted, values: 7+0x30}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 2h
        exp_samples:
          - {labels: '{alertname="RailcheckIncomplete"}', value: 1}
          - {labels: '{alertname="RailcheckTooManyFaults"}', value: 1}
          - {labels: '{alertname="RailcheckNotRunning"}', value: 1}
