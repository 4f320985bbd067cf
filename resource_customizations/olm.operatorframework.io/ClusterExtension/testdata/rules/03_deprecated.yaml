# want: Healthy
# says: etcd.v1 is installed; use etcd-next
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
    status: 'False'
    reason: Succeeded
  - type: Installed
    status: 'True'
  - type: Deprecated
    status: 'True'
    message: use etcd-next
