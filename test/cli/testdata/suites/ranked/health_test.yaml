tests:
  - inputPath: ../../../../e2e/testdata/overrides/overlapping-wildcards/object.yaml
    healthStatus: {status: Degraded, message: database rule}
  - inputPath: ../script/testdata/running.yaml
    healthStatus: {status: Healthy, message: company rule}
