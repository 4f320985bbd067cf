# What Argo CD's cluster answers, by path. EDGE stands for the server of another cluster.
/api: {versions: [v1]}
/apis: {groups: []}
/apis/argoproj.io/v1alpha1/namespaces/argocd/appprojects/default: {apiVersion: argoproj.io/v1alpha1, kind: AppProject}
/api/v1/namespaces/argocd/configmaps/argocd-cm:
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: argocd-cm}
  data:
    resource.customizations.health.example.com_Gadget: return {status = "Healthy"}
    resource.customizations.health.example.org_Backup: return {status = "Progressing", message = "copying"}

/apis/argoproj.io/v1alpha1/namespaces/argocd/applications/shop: &shop
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: shop, namespace: argocd}
  spec: {destination: {server: "https://kubernetes.default.svc"}}
  status:
    health: {status: Progressing}
    conditions: [{type: OrphanedResourceWarning, message: Application has 1 orphaned resources}]
    resources:
      - {group: example.org, version: v1, kind: XDatabase, name: orders, syncWave: -1}
      - {group: example.org, version: v1, kind: XDatabase, name: archive}
      - {group: example.org, version: v1, kind: Backup, name: nightly, syncWave: 1}
      - {version: v1, kind: ConfigMap, namespace: shop, name: settings, syncWave: 1}
      - {version: v1, kind: ConfigMap, namespace: shop, name: later, syncWave: 2, status: OutOfSync}
      - {group: example.org, version: v1, kind: Future, name: unserved, syncWave: 2, status: OutOfSync}
    operationState:
      phase: Running
      message: waiting for healthy state of example.org/Backup/nightly
      syncResult:
        resources:
          - {group: example.org, kind: XDatabase, namespace: shop, name: orders, hookPhase: Succeeded}
          - {group: example.org, kind: Backup, namespace: shop, name: nightly, hookPhase: Running}
/apis/argoproj.io/v1alpha1/namespaces/argocd/applications/edge: &edge
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: edge, namespace: argocd}
  spec: {destination: {server: EDGE/}}
  status: &gadget
    health: {status: Healthy}
    resources: [{group: example.com, version: v1, kind: Gadget, name: sensor}]
/apis/argoproj.io/v1alpha1/namespaces/argocd/applications/lost: &lost
  {<<: *edge, metadata: {name: lost, namespace: argocd}, spec: {destination: {name: moon}}}
/apis/argoproj.io/v1alpha1/namespaces/argocd/applications/vault: &vault
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: vault, namespace: argocd}
  spec: {destination: {name: in-cluster}}
  status:
    health: {status: Healthy}
    # The ConfigMaps are in too many namespaces to list one by one, but that is all that is allowed.
    resources:
      - {version: v1, kind: Secret, namespace: shop, name: key}
      - {version: v1, kind: ConfigMap, namespace: shop, name: settings}
      - {version: v1, kind: ConfigMap, namespace: a, name: x}
      - {version: v1, kind: ConfigMap, namespace: b, name: x}
      - {version: v1, kind: ConfigMap, namespace: c, name: x}
      - {version: v1, kind: ConfigMap, namespace: d, name: x}
/apis/argoproj.io/v1alpha1/namespaces/argocd/applications:
  apiVersion: argoproj.io/v1alpha1
  kind: ApplicationList
  items:
    - *shop
    - *edge
    - *lost
    - *vault
    - {<<: *edge, metadata: {name: refused, namespace: argocd}, spec: {destination: {name: closed}}}
    - {<<: *edge, metadata: {name: new, namespace: argocd}, status: {}}

/api/v1:
  groupVersion: v1
  resources: [{name: configmaps, kind: ConfigMap, verbs: [list], namespaced: true}, {name: secrets, kind: Secret, verbs: [list], namespaced: true}]
/api/v1/namespaces/shop/configmaps: {apiVersion: v1, kind: ConfigMapList, items: [{metadata: {name: settings, namespace: shop}}]}
/apis/example.org/v1:
  groupVersion: example.org/v1
  resources: [{name: backups/status, kind: Backup, verbs: [get]}, {name: backups, kind: Backup, verbs: [list]}, {name: xdatabases, kind: XDatabase, verbs: [list]}]
/apis/example.org/v1/backups: {apiVersion: example.org/v1, kind: BackupList, items: [{metadata: {name: nightly}}]}
/apis/example.org/v1/xdatabases:
  apiVersion: example.org/v1
  kind: XDatabaseList
  metadata: {continue: "#2"}
  items:
    - metadata: {name: archive, annotations: {crossplane.io/paused: "true"}}
      spec: {compositionRef: {name: postgres}}
      status: {conditions: [{type: Synced, status: "False", reason: ReconcilePaused}, {type: Ready, status: "True"}]}
"/apis/example.org/v1/xdatabases#2":
  apiVersion: example.org/v1
  kind: XDatabaseList
  items:
    - metadata: {name: orders}
      spec: {compositionRef: {name: postgres}}
      status: {conditions: [{type: Synced, status: "False", reason: ReconcileError, message: no such Composition}, {type: Ready, status: "True"}]}
