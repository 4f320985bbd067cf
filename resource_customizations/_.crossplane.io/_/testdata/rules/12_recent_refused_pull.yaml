# want: Progressing
# says: cannot unpack package: UNAUTHORIZED
# age: 0
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata:
  name: example
status:
  conditions:
  - type: Installed
    status: 'False'
    message: 'cannot unpack package: UNAUTHORIZED'
    lastTransitionTime: '2026-03-02T10:00:00Z'
