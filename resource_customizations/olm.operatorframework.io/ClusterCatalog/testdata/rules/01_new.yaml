# want: Progressing
# says: Waiting for OLM to observe the spec
apiVersion: olm.operatorframework.io/v1
kind: ClusterCatalog
metadata:
  name: example
