# want: Progressing
# says: Waiting for OLM to observe the spec
# age: 0
apiVersion: olm.operatorframework.io/v1
kind: ClusterExtension
metadata:
  name: example
  generation: 2
status:
  conditions:
  - type: Progressing
    status: 'False'
    reason: Blocked
    observedGeneration: 1
  - type: Installed
    status: 'True'
    observedGeneration: 1
