# want: Healthy
# says: Resource is up-to-date.
apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: example
spec:
  claimNames:
    kind: Network
status:
  conditions:
  - type: Established
    status: 'True'
  - type: Offered
    status: 'True'
