# want: Suspended
# says: Package is inactive
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata:
  name: example
status:
  conditions:
  - type: Installed
    status: 'False'
    reason: InactivePackageRevision
    message: Package is inactive
