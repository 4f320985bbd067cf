# want: Healthy
# says: Resource is up-to-date.
apiVersion: pkg.crossplane.io/v1beta1
kind: DeploymentRuntimeConfig
metadata:
  name: example
  annotations:
    crossplane.io/paused: 'true'
