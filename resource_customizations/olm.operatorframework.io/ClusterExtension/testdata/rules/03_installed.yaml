# want: Healthy
# says: etcd.v1 is installed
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
    reason: Succeeded
    observedGeneration: 2
  - type: Installed
    status: 'True'
  - type: Deprecated
    status: 'False'
