# A Prometheus rule file. For the Prometheus Operator, put it under the spec of a PrometheusRule.
groups:
  - name: argocd-health-checks
    rules:
      # Applications are refreshed every 3 minutes, so a check that stays broken fails in every window.
      # One that fails only while a resource is new leaves the window before the alert fires.
      - alert: ArgoCDHealthCheckFailing
        expr: sum by (source, key) (rate(argocd_health_check_failures_total[10m])) > 0
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: 'The {{ $labels.source }} "{{ $labels.key }}" keeps failing'
          description: >-
            Its resources are Unknown, and syncs that must wait for them stay Running.
            The application controller's log has the error.
