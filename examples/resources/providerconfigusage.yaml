apiVersion: aws.upbound.io/v1beta1
kind: ProviderConfigUsage
metadata:
  name: assets-uses-default
  annotations:
    example.com/expected-key: "*/ProviderConfigUsage"
providerConfigRef:
  name: default
