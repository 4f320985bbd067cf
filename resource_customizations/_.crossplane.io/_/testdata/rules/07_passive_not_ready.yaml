# want: Progressing
# says: Unavailable
apiVersion: helm.crossplane.io/v1beta1
kind: ProviderConfig
metadata:
  name: example
status:
  conditions:
  - type: Ready
    status: 'False'
    reason: Unavailable
