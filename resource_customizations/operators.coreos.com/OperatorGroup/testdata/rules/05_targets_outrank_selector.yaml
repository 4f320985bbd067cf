# want: Progressing
# says: Waiting for OLM
apiVersion: operators.coreos.com/v1
kind: OperatorGroup
metadata:
  name: example
spec:
  selector:
    matchLabels:
      team: a
  targetNamespaces:
  - a
