# want: Progressing
# says: Provisioning ...
apiVersion: example.upbound.io/v1beta1
kind: ProviderConfig
metadata:
  name: example
spec:
  forProvider: {}
