# want: Healthy
# says: Resource is up-to-date.
apiVersion: aws.upbound.io/v1beta1
kind: ProviderConfig
metadata:
  name: example
status:
  users: 0
