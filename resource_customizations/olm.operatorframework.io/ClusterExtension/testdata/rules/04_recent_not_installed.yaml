# want: Progressing
# says: Succeeded
# age: 0
apiVersion: olm.operatorframework.io/v1
kind: ClusterExtension
metadata:
  name: example
  generation: 2
status:
  conditions:
  - type: Progressing
    status: 'True'
    reason: Succeeded
    observedGeneration: 2
  - type: Installed
    status: 'False'
    reason: Failed
