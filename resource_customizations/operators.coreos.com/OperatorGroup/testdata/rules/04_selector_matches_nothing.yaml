# want: Healthy
# says: No namespace matches the selector yet
apiVersion: operators.coreos.com/v1
kind: OperatorGroup
metadata:
  name: example
spec:
  selector:
    matchLabels:
      team: a
