# want: Healthy
# says: Connection is READY
apiVersion: operators.coreos.com/v1alpha1
kind: CatalogSource
metadata:
  name: example
status:
  connectionState:
    lastObservedState: READY
