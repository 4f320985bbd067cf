# want: Progressing
# says: missing dependencies: [a]
# age: 0
apiVersion: pkg.crossplane.io/v1
kind: Configuration
metadata:
  name: example
status:
  conditions:
  - type: Installed
    status: 'True'
  - type: Healthy
    status: 'False'
    message: 'missing dependencies: [a]'
