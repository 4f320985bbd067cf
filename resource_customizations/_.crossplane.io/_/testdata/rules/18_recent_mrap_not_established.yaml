# want: Progressing
# says: cannot list MRDs
# age: 0
apiVersion: apiextensions.crossplane.io/v1alpha1
kind: ManagedResourceActivationPolicy
metadata:
  name: example
status:
  conditions:
  - type: Established
    status: 'False'
    message: cannot list MRDs
    lastTransitionTime: '2026-03-02T10:00:00Z'
