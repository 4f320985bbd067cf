# want: Healthy
# says: Resource is up-to-date.
apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: example
  annotations:
    crossplane.io/paused: 'true'
status:
  conditions:
  - type: Established
    status: 'True'
