apiVersion: aws.upbound.io/v1beta1
kind: ProviderConfig
metadata:
  name: default
  annotations:
    example.com/expected-key: "*/ProviderConfig"
spec:
  credentials:
    source: IRSA
