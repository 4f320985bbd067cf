# want: Degraded
# says: health is "Unknown": incompatible dependencies
# age: 60
apiVersion: pkg.crossplane.io/v1
kind: Configuration
metadata:
  name: example
status:
  conditions:
  - type: Installed
    status: 'True'
  - type: Healthy
    status: Unknown
    message: 'health is "Unknown": incompatible dependencies'
