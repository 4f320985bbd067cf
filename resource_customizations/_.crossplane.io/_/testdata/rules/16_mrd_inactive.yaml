# want: Healthy
# says: Resource is up-to-date.
apiVersion: apiextensions.crossplane.io/v1alpha1
kind: ManagedResourceDefinition
metadata:
  name: example
spec:
  state: Inactive
status:
  conditions:
  - type: Established
    status: 'False'
    reason: PendingManagedResource
