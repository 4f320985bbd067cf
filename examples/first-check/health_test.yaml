tests:
  - inputPath: testdata/new.yaml
    healthStatus:
      status: Progressing
      message: Waiting for the operator
  - inputPath: testdata/online.yaml
    healthStatus:
      status: Healthy
  - inputPath: testdata/failed.yaml
    healthStatus:
      status: Degraded
      message: the disk is full
