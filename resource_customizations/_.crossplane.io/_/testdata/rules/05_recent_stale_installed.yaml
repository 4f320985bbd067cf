# want: Progressing
# says: Waiting for the latest spec to be reconciled.
# age: 0
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata:
  name: example
  generation: 2
status:
  conditions:
  - type: Installed
    status: 'True'
    observedGeneration: 1
  - type: Healthy
    status: 'True'
    observedGeneration: 2
