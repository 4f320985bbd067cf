apiVersion: pubsub.gcp.upbound.io/v1beta1
kind: Topic
metadata:
  name: events
  annotations:
    example.com/expected-key: "*.upbound.io/*"
status:
  conditions:
    - type: Ready
      status: "False"
