# Prometheus rules for one installation. Every process reports the same gauges, hence `max`.
groups:
  - name: proviso
    rules:
      - alert: ProvisoGateRejectionsRising
        # Per question, against the day before. Five or more, so that a quiet hour does not count.
        expr: |
          sum(increase(proviso_gate_rejections_total[1h])) / sum(increase(proviso_questions_total[1h]))
            > 0.05 + 2 * (
              sum(increase(proviso_gate_rejections_total[1d] offset 1h))
                / (sum(increase(proviso_questions_total[1d] offset 1h)) > 0)
              or vector(0))
          and sum(increase(proviso_gate_rejections_total[1h])) >= 5
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The gates reject more drafts than usual. The traces in the console name the gate.

      - alert: ProvisoExtractionFailing
        expr: max(proviso_extraction_failed) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: Extraction keeps failing for some documents. `proviso review extract` says why.

      - alert: ProvisoDeliveryFailed
        expr: max by (proviso_kind) (proviso_deliveries_failed) > 0
        labels: {severity: critical}
        annotations:
          summary: A {{ $labels.proviso_kind }} was given up. See `proviso tickets list` and `proviso messages list`.

      - alert: ProvisoTicketsUndelivered
        # Not the queue's age, which leaves out a ticket that waits for its next attempt.
        expr: max(proviso_tickets_age_seconds) > 1800
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: A ticket has not reached the desk for half an hour. `proviso tickets list` says why.

      - alert: ProvisoQueueStalled
        expr: max by (proviso_queue) (proviso_queue_age_seconds{proviso_queue=~"slack|teams"}) > 120
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Messages from {{ $labels.proviso_queue }} wait for a reply.

      - alert: ProvisoPermissionsStale
        expr: |
          max by (proviso_source) (proviso_permissions_age_seconds)
            > 900 + 2 * max by (proviso_source) (proviso_permissions_interval_seconds)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Revocations in {{ $labels.proviso_source }} are not reaching Proviso. See `proviso status`.

      - alert: ProvisoSyncFailing
        expr: max by (proviso_source) (proviso_sync_failing_ratio) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: The sync of {{ $labels.proviso_source }} keeps breaking off. See `proviso status`.

      - alert: ProvisoGraphDown
        expr: max(proviso_graph_lag_seconds) > 120
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Rule questions are handed over. Start the graph, or run `proviso graph rebuild`.

      - alert: ProvisoSilent
        # The gauges have no value without Postgres, which would silence the alerts above.
        expr: absent(proviso_queue_size)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No metrics arrive. Proviso, Postgres or the collector is down.
