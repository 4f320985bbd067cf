# want: Progressing
# says: Failed (ComponentUnhealthy)
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata:
  name: example
status:
  phase: Failed
  reason: ComponentUnhealthy
