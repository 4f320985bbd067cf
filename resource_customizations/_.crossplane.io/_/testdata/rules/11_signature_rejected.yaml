# want: Degraded
# says: SignatureVerificationFailed
# age: 0
apiVersion: pkg.crossplane.io/v1
kind: ProviderRevision
metadata:
  name: example
status:
  conditions:
  - type: Healthy
    status: 'True'
  - type: Verified
    status: 'False'
    reason: SignatureVerificationFailed
