# want: Progressing
# says: unable to apply the CRD
# age: 0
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
    lastTransitionTime: '2026-03-02T10:00:00Z'
