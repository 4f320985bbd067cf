tests:
- healthStatus:
    status: Healthy
    message: "Installed etcd.v1, backup.v2"
  inputPath: testdata/rules/01_complete.yaml
- healthStatus:
    status: Degraded
    message: "Install failed: timed out"
  inputPath: testdata/rules/02_failed.yaml
- healthStatus:
    status: Degraded
    message: "Install failed: forbidden"
  inputPath: testdata/rules/02_failed_with_condition.yaml
- healthStatus:
    status: Suspended
    message: "Awaiting approval for etcd.v1, backup.v2"
  inputPath: testdata/rules/03_awaiting_approval.yaml
- healthStatus:
    status: Healthy
    message: "OLM ignores a plan that no Subscription made"
  inputPath: testdata/rules/04_written_in_git.yaml
- healthStatus:
    status: Degraded
    message: "Installing etcd.v1, backup.v2: forbidden"
  inputPath: testdata/rules/05_recent_retrying.yaml
- healthStatus:
    status: Progressing
    message: "Installing etcd.v1, backup.v2"
  inputPath: testdata/rules/06_just_approved.yaml
- healthStatus:
    status: Progressing
    message: "Installing unknown"
  inputPath: testdata/rules/06_new.yaml
