# want: Degraded
# says: invalid image reference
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
    message: invalid image reference
    observedGeneration: 2
  - type: Serving
    status: 'True'
    observedGeneration: 2
