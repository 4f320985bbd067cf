# want: Progressing
# says: Waiting for the catalog (TRANSIENT_FAILURE): pod is not ready
# age: 0
apiVersion: operators.coreos.com/v1alpha1
kind: CatalogSource
metadata:
  name: example
status:
  reason: RegistryServerError
  message: pod is not ready
  connectionState:
    lastObservedState: TRANSIENT_FAILURE
