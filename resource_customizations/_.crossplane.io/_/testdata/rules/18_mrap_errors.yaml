# want: Degraded
# says: failed to activate 2 of 40
# age: 60
apiVersion: apiextensions.crossplane.io/v1alpha1
kind: ManagedResourceActivationPolicy
metadata:
  name: example
status:
  conditions:
  - type: Healthy
    status: Unknown
    reason: EncounteredErrors
    message: failed to activate 2 of 40
