tests:
- healthStatus:
    status: Progressing
    message: "Waiting for OLM to observe the spec"
  inputPath: testdata/rules/01_new.yaml
- healthStatus:
    status: Degraded
    message: "Waiting for OLM to observe the spec"
  inputPath: testdata/rules/01_recent_stale.yaml
- healthStatus:
    status: Degraded
    message: "invalid image reference"
  inputPath: testdata/rules/02_blocked.yaml
- healthStatus:
    status: Healthy
    message: "UserSpecifiedUnavailable"
  inputPath: testdata/rules/03_switched_off.yaml
- healthStatus:
    status: Healthy
    message: "Serving; cannot pull"
  inputPath: testdata/rules/04_poll_failed.yaml
- healthStatus:
    status: Healthy
    message: "Serving"
  inputPath: testdata/rules/04_serving.yaml
- healthStatus:
    status: Degraded
    message: "cannot pull"
  inputPath: testdata/rules/05_recent_first_pull.yaml
- healthStatus:
    status: Degraded
    message: "cannot pull"
  inputPath: testdata/rules/05_recent_serving_old_spec.yaml
- healthStatus:
    status: Degraded
    message: "cannot pull"
  inputPath: testdata/rules/05_recent_switching_on.yaml
