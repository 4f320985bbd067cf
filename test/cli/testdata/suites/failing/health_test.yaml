tests:
  - inputPath: ../../../../e2e/testdata/overrides/misspelt-group/object.yaml
    healthStatus: {status: Healthy, message: override applied}
  - inputPath: nowhere.yaml
