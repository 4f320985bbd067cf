tests:
- healthStatus:
    status: Healthy
    message: "Succeeded (Copied)"
  inputPath: testdata/rules/01_succeeded.yaml
- healthStatus:
    status: Degraded
    message: "Failed (InstallComponentFailed): forbidden"
  inputPath: testdata/rules/02_attempts_keep_failing.yaml
- healthStatus:
    status: Degraded
    message: "Failed (InstallCheckFailed): install timeout"
  inputPath: testdata/rules/02_failed.yaml
- healthStatus:
    status: Degraded
    message: "Failed (InstallComponentFailed): already exists"
  inputPath: testdata/rules/02_recent_failed_attempt.yaml
- healthStatus:
    status: Degraded
    message: "Failed (NoOperatorGroup): csv in namespace with no operatorgroups"
  inputPath: testdata/rules/02_recent_missing_group.yaml
- healthStatus:
    status: Degraded
    message: "Pending: requirements not met"
  inputPath: testdata/rules/02_recent_pending.yaml
- healthStatus:
    status: Degraded
    message: "Failed (InstallCheckFailed): install timeout"
  inputPath: testdata/rules/02_timeout_has_no_grace.yaml
- healthStatus:
    status: Progressing
    message: "Waiting for OLM"
  inputPath: testdata/rules/03_new.yaml
- healthStatus:
    status: Progressing
    message: "Failed (ComponentUnhealthy)"
  inputPath: testdata/rules/03_reinstalling.yaml
