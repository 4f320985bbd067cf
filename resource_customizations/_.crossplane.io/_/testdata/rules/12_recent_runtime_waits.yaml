# want: Progressing
# says: Package revision is not healthy yet
# age: 0
apiVersion: pkg.crossplane.io/v1
kind: FunctionRevision
metadata:
  name: example
status:
  conditions:
  - type: RevisionHealthy
    status: 'True'
  - type: RuntimeHealthy
    status: 'False'
    message: Package revision is not healthy yet
