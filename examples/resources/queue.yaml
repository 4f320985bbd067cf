apiVersion: sqs.aws.upbound.io/v1beta1
kind: Queue
metadata:
  name: orders
  annotations:
    example.com/expected-key: "*.aws.upbound.io/*"
status:
  conditions:
    - type: Synced
      status: "False"
