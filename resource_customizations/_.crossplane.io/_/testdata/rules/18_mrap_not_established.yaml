# want: Degraded
# says: cannot list MRDs
# age: 60
apiVersion: apiextensions.crossplane.io/v1alpha1
kind: ManagedResourceActivationPolicy
metadata:
  name: example
status:
  conditions:
  - type: Established
    status: 'False'
    message: cannot list MRDs
