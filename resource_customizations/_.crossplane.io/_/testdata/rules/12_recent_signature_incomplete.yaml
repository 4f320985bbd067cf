# want: Progressing
# says: SignatureVerificationIncomplete
# age: 0
apiVersion: pkg.crossplane.io/v1
kind: FunctionRevision
metadata:
  name: example
status:
  conditions:
  - type: Verified
    status: 'False'
    reason: SignatureVerificationIncomplete
