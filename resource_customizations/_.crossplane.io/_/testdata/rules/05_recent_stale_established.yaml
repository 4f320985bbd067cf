# want: Progressing
# says: Waiting for the latest spec to be reconciled.
# age: 0
apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: example
  generation: 2
status:
  conditions:
  - type: Established
    status: 'True'
    observedGeneration: 1
