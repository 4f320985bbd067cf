# want: Progressing
# says: failed to activate 2 of 40
# age: 0
apiVersion: apiextensions.crossplane.io/v1alpha1
kind: ManagedResourceActivationPolicy
metadata:
  name: example
status:
  conditions:
  - type: Healthy
    status: 'Unknown'
    message: failed to activate 2 of 40
    lastTransitionTime: '2026-03-02T10:00:00Z'
