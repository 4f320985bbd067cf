# want: Degraded
# why: The operator deletes every instance, starts the upgrade Job, and then only asks whether it has completed. When the Job fails the phase stays, and the database is down until someone reverts the image.
# source: cloudnative-pg/cloudnative-pg pkg/reconciler/majorupgrade/reconciler.go
# age: 1440
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata:
  name: orders
  namespace: shop
  generation: 5
spec:
  instances: 3
  imageCatalogRef: {apiGroup: postgresql.cnpg.io, kind: ClusterImageCatalog, name: postgres, major: 17}
  storage: {size: 20Gi}
status:
  phase: Upgrading Postgres major version
  phaseReason: "Moving to version 17"
  instances: 3
  pgDataImageInfo: {majorVersion: 16}
  conditions:
    - type: Ready
      status: "False"
      reason: ClusterIsNotReady
      message: "No instance is up"
      lastTransitionTime: "2026-03-02T10:00:00Z"
