# want: Progressing
# says: cannot pull
# age: 0
apiVersion: olm.operatorframework.io/v1
kind: ClusterExtension
metadata:
  name: example
  generation: 2
status:
  install:
    bundle:
      name: etcd.v1
  conditions:
  - type: Progressing
    status: 'True'
    reason: Retrying
    message: cannot pull
    observedGeneration: 2
  - type: Installed
    status: 'True'
