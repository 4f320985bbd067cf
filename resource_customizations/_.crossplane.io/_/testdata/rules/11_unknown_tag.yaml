# want: Degraded
# says: cannot unpack package: MANIFEST_UNKNOWN
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata:
  name: example
status:
  conditions:
  - type: Installed
    status: 'False'
    message: 'cannot unpack package: MANIFEST_UNKNOWN'
    lastTransitionTime: '2200-01-01T00:00:00Z'
