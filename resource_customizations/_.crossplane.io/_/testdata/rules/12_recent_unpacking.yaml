# want: Progressing
# says: Waiting for unpack to complete
# age: 0
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata:
  name: example
status:
  conditions:
  - type: Installed
    status: 'False'
    reason: UnpackingPackage
    message: Waiting for unpack to complete
