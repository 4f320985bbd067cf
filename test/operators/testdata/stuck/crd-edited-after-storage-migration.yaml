# want: Healthy
# why: A storage migration leaves StorageMigrating behind, with the generation of that moment. No other condition gets a number, and a later edit of the schema writes no status. The CRD is established and serves. Needs the gate CRDObservedGenerationTracking.
# source: kubernetes/kubernetes pkg/controller/storageversionmigrator/migrationrunner.go, staging/src/k8s.io/apiextensions-apiserver/pkg/controller/status/naming_controller.go
# age: 1440
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: carts.shop.example.com
  generation: 4
spec:
  group: shop.example.com
  scope: Namespaced
  names: {kind: Cart, listKind: CartList, plural: carts, singular: cart}
  versions:
    - name: v2
      served: true
      storage: true
      schema:
        openAPIV3Schema: {type: object}
status:
  acceptedNames: {kind: Cart, listKind: CartList, plural: carts, singular: cart}
  storedVersions: [v2]
  conditions:
    - type: NamesAccepted
      status: "True"
      reason: NoConflicts
      message: "The names are free"
      lastTransitionTime: "2026-03-02T10:00:00Z"
    - type: Established
      status: "True"
      reason: InitialNamesAccepted
      message: "The names were taken"
      lastTransitionTime: "2026-03-02T10:00:00Z"
    - type: StorageMigrating
      status: "False"
      reason: MigrationSucceeded
      message: "Every Cart is stored as v2"
      observedGeneration: 3
      lastTransitionTime: "2026-03-02T10:00:00Z"
