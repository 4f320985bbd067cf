# want: Progressing
# says: Waiting for the catalog (TRANSIENT_FAILURE): pod is not ready
apiVersion: operators.coreos.com/v1alpha1
kind: CatalogSource
metadata:
  name: example
  managedFields:
  - manager: argocd-controller
    time: '2026-03-02T10:00:00Z'
    fieldsV1:
      f:spec: {}
  - manager: operator
    time: '2026-12-01T00:00:00Z'
    fieldsV1:
      f:status: {}
status:
  reason: RegistryServerError
  message: pod is not ready
  connectionState:
    lastObservedState: TRANSIENT_FAILURE
    lastConnect: '2026-12-01T00:00:00Z'
