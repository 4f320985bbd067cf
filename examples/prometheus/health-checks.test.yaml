# promtool test rules examples/prometheus/health-checks.test.yaml
rule_files:
  - health-checks.rules.yaml
tests:
  - interval: 1m
    input_series:
      # It fails on each refresh, and is fixed after 21 minutes.
      - series: argocd_health_check_failures_total{source="wildcard override", key="*/Widget"}
        values: 1x2 2x2 3x2 4x2 5x2 6x2 7x2 8x20
      # It fails twice for a new resource.
      - series: argocd_health_check_failures_total{source="override", key="example.com/Gadget"}
        values: 1 2x40
    alert_rule_test:
      - alertname: ArgoCDHealthCheckFailing
        eval_time: 10m
      - alertname: ArgoCDHealthCheckFailing
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, source: wildcard override, key: "*/Widget"}
            exp_annotations:
              summary: The wildcard override "*/Widget" keeps failing
              description: >-
                Its resources are Unknown, and syncs that must wait for them stay Running.
                The application controller's log has the error.
      - alertname: ArgoCDHealthCheckFailing
        eval_time: 35m
