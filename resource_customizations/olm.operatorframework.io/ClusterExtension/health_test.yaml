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
    message: "etcd.v1 is installed; use etcd-next"
  inputPath: testdata/rules/03_deprecated.yaml
- healthStatus:
    status: Healthy
    message: "etcd.v1 is installed"
  inputPath: testdata/rules/03_installed.yaml
- healthStatus:
    status: Degraded
    message: "Succeeded"
  inputPath: testdata/rules/04_recent_not_installed.yaml
- healthStatus:
    status: Degraded
    message: "cannot pull"
  inputPath: testdata/rules/04_recent_upgrade_retrying.yaml
