tests:
- healthStatus:
    status: Degraded
    message: "Invalid spec: image and address unset"
  inputPath: testdata/rules/01_invalid_spec.yaml
- healthStatus:
    status: Healthy
    message: "Connection is READY"
  inputPath: testdata/rules/02_ready.yaml
- healthStatus:
    status: Healthy
    message: "Connection is READY: using the default interval"
  inputPath: testdata/rules/02_ready_with_bad_interval.yaml
- healthStatus:
    status: Degraded
    message: "Waiting for the catalog (TRANSIENT_FAILURE): pod is not ready"
  inputPath: testdata/rules/03_never_starts.yaml
- healthStatus:
    status: Degraded
    message: "Waiting for the catalog (TRANSIENT_FAILURE): pod is not ready"
  inputPath: testdata/rules/03_recent_repair.yaml
- healthStatus:
    status: Degraded
    message: "Waiting for the catalog (TRANSIENT_FAILURE): pod is not ready"
  inputPath: testdata/rules/03_recent_restart.yaml
- healthStatus:
    status: Degraded
    message: "Waiting for the catalog (TRANSIENT_FAILURE): pod is not ready"
  inputPath: testdata/rules/03_recent_starting.yaml
- healthStatus:
    status: Progressing
    message: "Waiting for the catalog"
  inputPath: testdata/rules/04_new.yaml
