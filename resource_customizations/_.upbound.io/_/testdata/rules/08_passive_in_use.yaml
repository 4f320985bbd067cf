# want: Healthy
# says: Resource is in use.
apiVersion: aws.m.upbound.io/v1beta1
kind: ClusterProviderConfig
metadata:
  name: example
status:
  users: 3
