# want: Healthy
# says: Target namespaces are resolved
apiVersion: operators.coreos.com/v1
kind: OperatorGroup
metadata:
  name: example
status:
  namespaces:
  - ''
