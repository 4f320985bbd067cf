# want: Healthy
# says: UserSpecifiedUnavailable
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
    status: 'False'
    reason: UserSpecifiedUnavailable
    observedGeneration: 2
