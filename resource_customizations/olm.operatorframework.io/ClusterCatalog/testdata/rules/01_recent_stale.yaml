# want: Progressing
# says: Waiting for OLM to observe the spec
# age: 0
apiVersion: olm.operatorframework.io/v1
kind: ClusterCatalog
metadata:
  name: example
  generation: 2
status:
  conditions:
  - type: Progressing
    status: 'False'
    reason: Blocked
    observedGeneration: 1
  - type: Serving
    status: 'True'
    observedGeneration: 1
