# want: Healthy
# says: Resource is up-to-date.
apiVersion: pkg.crossplane.io/v1beta1
kind: Lock
metadata:
  name: example
  annotations:
    crossplane.io/paused: 'true'
