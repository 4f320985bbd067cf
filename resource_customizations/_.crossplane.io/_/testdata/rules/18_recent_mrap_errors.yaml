# want: Progressing
# says: failed to activate 2 of 40
apiVersion: apiextensions.crossplane.io/v1alpha1
kind: ManagedResourceActivationPolicy
metadata:
  name: example
status:
  conditions:
  - type: Healthy
    status: 'Unknown'
    message: failed to activate 2 of 40
    lastTransitionTime: '2200-01-01T00:00:00Z'
