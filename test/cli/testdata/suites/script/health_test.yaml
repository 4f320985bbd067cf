tests:
  - inputPath: testdata/running.yaml
    healthStatus:
      status: Healthy
      message: RUNNING
      deletionMessage: draining
  - inputPath: testdata/new.yaml
