# want: Healthy
# says: Resource is up-to-date.
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata:
  name: example
  generation: 2
status:
  conditions:
  - type: Installed
    status: 'True'
    observedGeneration: 2
  - type: Healthy
    status: 'True'
    observedGeneration: 1
