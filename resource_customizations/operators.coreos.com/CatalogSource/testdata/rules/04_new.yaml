# want: Progressing
# says: Waiting for the catalog
apiVersion: operators.coreos.com/v1alpha1
kind: CatalogSource
metadata:
  name: example
