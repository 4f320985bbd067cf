# want: Progressing
# says: cannot list MRDs
apiVersion: apiextensions.crossplane.io/v1alpha1
kind: ManagedResourceActivationPolicy
metadata:
  name: example
status:
  conditions:
  - type: Established
    status: 'False'
    message: cannot list MRDs
    lastTransitionTime: '2200-01-01T00:00:00Z'
