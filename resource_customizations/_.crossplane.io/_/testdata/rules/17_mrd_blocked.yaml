# want: Degraded
# says: unable to apply the CRD
# age: 60
apiVersion: apiextensions.crossplane.io/v1alpha1
kind: ManagedResourceDefinition
metadata:
  name: example
spec:
  state: Active
status:
  conditions:
  - type: Established
    status: 'False'
    reason: PendingManagedResource
    message: unable to apply the CRD
