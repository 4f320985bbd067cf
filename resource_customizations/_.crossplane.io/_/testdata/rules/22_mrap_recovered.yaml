# want: Healthy
# says: Resource is up-to-date.
apiVersion: apiextensions.crossplane.io/v1alpha1
kind: ManagedResourceActivationPolicy
metadata:
  name: example
status:
  conditions:
  - type: Established
    status: 'False'
  - type: Healthy
    status: 'True'
