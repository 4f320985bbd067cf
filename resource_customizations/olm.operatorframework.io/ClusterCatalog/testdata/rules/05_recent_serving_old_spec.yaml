# want: Progressing
# says: cannot pull
# age: 0
apiVersion: olm.operatorframework.io/v1
kind: ClusterCatalog
metadata:
  name: example
  generation: 2
status:
  conditions:
  - type: Progressing
    status: 'True'
    reason: Retrying
    message: cannot pull
    observedGeneration: 2
  - type: Serving
    status: 'True'
    observedGeneration: 1
