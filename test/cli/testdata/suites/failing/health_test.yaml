tests:
  - inputPath: ../../overrides/misspelt-group/object.yaml
    healthStatus: {status: Healthy, message: override applied}
  - inputPath: nowhere.yaml
