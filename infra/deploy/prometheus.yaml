# For compose.yaml. Alerts show in Prometheus; add an Alertmanager to be told of them.
global:
  scrape_interval: 5s
  evaluation_interval: 15s
rule_files: [alerts.yaml]
scrape_configs:
  - job_name: usher
    static_configs:
      - targets: ["gateway:8081", "booking:8081"]
