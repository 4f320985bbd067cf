# want: Healthy
# says: Serving
apiVersion: olm.operatorframework.io/v1
kind: ClusterCatalog
metadata:
  name: example
  generation: 2
status:
  conditions:
  - type: Progressing
    status: 'True'
    reason: Succeeded
    observedGeneration: 2
  - type: Serving
    status: 'True'
    observedGeneration: 2
