tests:
  - inputPath: failed.yaml
    healthStatus: {status: Degraded, message: evicted}
  # It names the Pod of the test above.
  - inputPath: alone.yaml
    healthStatus: {status: Healthy}
  - inputPath: same-kind.yaml
    healthStatus: {status: Suspended, message: so is its source}
