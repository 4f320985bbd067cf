# want: Healthy
# says: Resource is up-to-date.
apiVersion: example.crossplane.io/v1
kind: Widget
metadata:
  name: example
status:
  conditions:
  - type: Offered
    status: 'True'
