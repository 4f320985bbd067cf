# want: Healthy
# says: Resource is up-to-date.
apiVersion: apiextensions.crossplane.io/v1alpha1
kind: ManagedResourceDefinition
metadata:
  name: example
  generation: 2
spec:
  state: Active
status:
  conditions:
  - type: Established
    status: 'True'
    observedGeneration: 1
