# want: Healthy
# says: Connection is READY: using the default interval
apiVersion: operators.coreos.com/v1alpha1
kind: CatalogSource
metadata:
  name: example
status:
  reason: InvalidIntervalError
  message: using the default interval
  connectionState:
    lastObservedState: READY
