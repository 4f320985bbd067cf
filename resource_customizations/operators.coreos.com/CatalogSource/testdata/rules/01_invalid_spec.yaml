# want: Degraded
# says: Invalid spec: image and address unset
apiVersion: operators.coreos.com/v1alpha1
kind: CatalogSource
metadata:
  name: example
status:
  reason: SpecInvalidError
  message: image and address unset
  connectionState:
    lastObservedState: READY
