apiVersion: example.com/v1
kind: Widget
metadata:
  name: sample
  annotations:
    example.com/expected-key: "*/*"
spec:
  paused: true
