rule_files: [alerts.yaml]

scrape_configs:
  - job_name: collector
    # Keeps each Proviso process as its own instance.
    honor_labels: true
    static_configs:
      - targets: ["collector:8889"]
