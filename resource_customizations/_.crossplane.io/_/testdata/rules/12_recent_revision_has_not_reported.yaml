# want: Progressing
# says: Package revision health is "Unknown"
# age: 0
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata:
  name: example
status:
  conditions:
  - type: Installed
    status: 'True'
  - type: Healthy
    status: 'False'
    message: Package revision health is "Unknown"
