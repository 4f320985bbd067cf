# want: Progressing
# says: UnknownPackageRevisionHealth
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
    status: Unknown
    reason: UnknownPackageRevisionHealth
