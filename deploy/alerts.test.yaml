# For `promtool test rules`. Each case lists all the alerts that fire.
rule_files: [helm/proviso/alerts.yaml]
evaluation_interval: 5m

tests:
  - name: a sound installation is quiet, with steady rejections, an hourly source and a folder ingested long ago
    interval: 5m
    input_series:
      - {series: proviso_queue_size, values: 0x60}
      - {series: proviso_questions_total, values: 0+10x60}
      - {series: proviso_gate_rejections_total, values: 0+3x60}
      - {series: proviso_extraction_failed, values: 0x57 1x2}
      - {series: proviso_tickets_age_seconds, values: 60x60}
      - {series: proviso_graph_lag_seconds, values: 0x60}
      - {series: 'proviso_deliveries_failed{proviso_kind="ticket"}', values: 0x60}
      - {series: 'proviso_sync_failing_ratio{proviso_source="cms"}', values: 0x60}
      - {series: 'proviso_queue_age_seconds{proviso_queue="documents"}', values: 9000x60}
      - {series: 'proviso_permissions_age_seconds{proviso_source="docs"}', values: 900000x60}
      - {series: 'proviso_permissions_age_seconds{proviso_source="cms"}', values: 3500x60}
      - {series: 'proviso_permissions_interval_seconds{proviso_source="cms"}', values: 3600x60}
    promql_expr_test:
      - {expr: &firing 'count by (alertname) (ALERTS{alertstate="firing"})', eval_time: 5h, exp_samples: []}

  - name: each fault fires once, though two processes report it
    interval: 5m
    input_series:
      - {series: proviso_queue_size, values: 0x60}
      - {series: proviso_questions_total, values: 0+10x60}
      - {series: proviso_gate_rejections_total, values: 0+1x48 56+8x11}
      - {series: proviso_extraction_failed, values: 2x60}
      - {series: proviso_tickets_age_seconds, values: 0+300x60}
      - {series: proviso_graph_lag_seconds, values: 0+300x60}
      - {series: 'proviso_deliveries_failed{proviso_kind="ticket",instance="a"}', values: 1x60}
      - {series: 'proviso_deliveries_failed{proviso_kind="ticket",instance="b"}', values: 1x60}
      - {series: 'proviso_sync_failing_ratio{proviso_source="wiki"}', values: 1x60}
      - {series: 'proviso_queue_age_seconds{proviso_queue="slack"}', values: 0+300x60}
      - {series: 'proviso_permissions_age_seconds{proviso_source="wiki",instance="a"}', values: 3500x60}
      - {series: 'proviso_permissions_age_seconds{proviso_source="wiki",instance="b"}', values: 3500x60}
      - {series: 'proviso_permissions_interval_seconds{proviso_source="wiki",instance="a"}', values: 300x60}
      - {series: 'proviso_permissions_interval_seconds{proviso_source="wiki",instance="b"}', values: 300x60}
    promql_expr_test:
      - expr: *firing
        eval_time: 5h
        exp_samples:
          - {labels: '{alertname="ProvisoGateRejectionsRising"}', value: 1}
          - {labels: '{alertname="ProvisoExtractionFailing"}', value: 1}
          - {labels: '{alertname="ProvisoDeliveryFailed"}', value: 1}
          - {labels: '{alertname="ProvisoTicketsUndelivered"}', value: 1}
          - {labels: '{alertname="ProvisoQueueStalled"}', value: 1}
          - {labels: '{alertname="ProvisoPermissionsStale"}', value: 1}
          - {labels: '{alertname="ProvisoSyncFailing"}', value: 1}
          - {labels: '{alertname="ProvisoGraphDown"}', value: 1}

  - name: rejections that begin after a time without questions fire
    interval: 5m
    input_series:
      - {series: proviso_queue_size, values: 0x60}
      - {series: proviso_questions_total, values: 7x50 17+10x9}
      - {series: proviso_gate_rejections_total, values: 1x50 6+5x9}
    promql_expr_test:
      - expr: *firing
        eval_time: 5h
        exp_samples: [{labels: '{alertname="ProvisoGateRejectionsRising"}', value: 1}]

  - name: two rejections in a quiet hour do not
    interval: 5m
    input_series:
      - {series: proviso_queue_size, values: 0x60}
      - {series: proviso_questions_total, values: 7x50 9x9}
      - {series: proviso_gate_rejections_total, values: 1x50 3x9}
    promql_expr_test:
      - {expr: *firing, eval_time: 5h, exp_samples: []}

  - name: metrics that stop fire
    interval: 5m
    input_series:
      - {series: proviso_queue_size, values: 0x3 stale}
    promql_expr_test:
      - expr: *firing
        eval_time: 1h
        exp_samples: [{labels: '{alertname="ProvisoSilent"}', value: 1}]
