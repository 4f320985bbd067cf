# want: Progressing
# says: AwaitingSignatureVerification
# age: 0
apiVersion: pkg.crossplane.io/v1
kind: ProviderRevision
metadata:
  name: example
status:
  conditions:
  - type: Healthy
    status: 'False'
    reason: AwaitingSignatureVerification
