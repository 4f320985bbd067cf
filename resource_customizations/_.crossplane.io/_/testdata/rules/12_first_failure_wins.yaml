# want: Degraded
# says: cannot unpack package
# age: 60
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata:
  name: example
status:
  conditions:
  - type: Healthy
    status: 'False'
    message: unhealthy
  - type: Installed
    status: 'False'
    reason: UnpackingPackage
    message: cannot unpack package
