# want: Progressing
# says: Deployment does not have minimum availability.
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata:
  name: example
status:
  conditions:
  - type: Healthy
    status: 'False'
    message: Deployment does not have minimum availability.
    lastTransitionTime: '2200-01-01T00:00:00Z'
