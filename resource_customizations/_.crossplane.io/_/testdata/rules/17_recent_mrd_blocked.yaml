# want: Progressing
# says: unable to apply the CRD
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
    lastTransitionTime: '2200-01-01T00:00:00Z'
