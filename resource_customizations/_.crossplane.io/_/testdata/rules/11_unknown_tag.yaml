# want: Degraded
# says: cannot unpack package: MANIFEST_UNKNOWN
# age: 0
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata:
  name: example
status:
  conditions:
  - type: Installed
    status: 'False'
    message: 'cannot unpack package: MANIFEST_UNKNOWN'
    lastTransitionTime: '2026-03-02T10:00:00Z'
