# An app-of-apps on stock. root holds itself, platform and web; platform, in another namespace, holds data. ping and pong hold
# each other. hub holds lost, whose cluster is unknown, and spoke, which holds an Application of the Argo CD in family-spoke.yaml.
/api: {versions: [v1]}
/apis:
  groups:
    - {name: apps, versions: [{groupVersion: apps/v1, version: v1}]}
    - {name: argoproj.io, versions: [{groupVersion: argoproj.io/v1alpha1, version: v1alpha1}]}
/api/v1:
  groupVersion: v1
  resources: [{name: pods, kind: Pod, verbs: &verbs [list, watch], namespaced: true}, {name: secrets, kind: Secret, verbs: *verbs, namespaced: true}]
/apis/apps/v1:
  groupVersion: apps/v1
  resources: [{name: deployments, kind: Deployment, verbs: *verbs, namespaced: true}, {name: replicasets, kind: ReplicaSet, verbs: *verbs, namespaced: true}]
/apis/argoproj.io/v1alpha1:
  groupVersion: argoproj.io/v1alpha1
  resources: [{name: applications, kind: Application, verbs: *verbs, namespaced: true}, {name: applicationsets, kind: ApplicationSet, verbs: [list], namespaced: true}]
/apis/example.org/v1: {groupVersion: example.org/v1, resources: [{name: xdatabases, kind: XDatabase, verbs: [list]}, {name: vaults, kind: Vault, verbs: [list]}]}
/api/v1/namespaces/argocd/configmaps/argocd-cm:
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: argocd-cm}
  data:
    resource.customizations.health.argoproj.io_Application: return obj.status.health
    resource.customizations.health.argoproj.io_ApplicationSet: return {status = "Progressing"}
/apis/argoproj.io/v1alpha1/namespaces/argocd/appprojects/default:
  apiVersion: argoproj.io/v1alpha1
  kind: AppProject
  spec: {destinations: [{server: "*", namespace: "*"}]}

/apis/argoproj.io/v1alpha1/namespaces/argocd/applications/root: &root
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: root, namespace: argocd}
  spec: {destination: {name: in-cluster}}
  status:
    health: {status: Progressing}
    resources:
      - {group: argoproj.io, version: v1alpha1, kind: Application, namespace: argocd, name: root}
      - {group: argoproj.io, version: v1alpha1, kind: Application, namespace: team, name: platform}
      - {group: argoproj.io, version: v1alpha1, kind: Application, namespace: argocd, name: web, syncWave: 1}
/apis/argoproj.io/v1alpha1/namespaces/team/applications/platform: &platform
  <<: *root
  metadata: {name: platform, namespace: team}
  status:
    health: {status: Healthy}
    controllerNamespace: argocd
    resources: [{group: argoproj.io, version: v1alpha1, kind: Application, namespace: argocd, name: data}]
/apis/argoproj.io/v1alpha1/namespaces/argocd/applications/data: &data
  <<: *root
  metadata: {name: data, namespace: argocd}
  status:
    health: {status: Healthy}
    resources: [{group: example.org, version: v1, kind: XDatabase, name: orders}]
/apis/argoproj.io/v1alpha1/namespaces/argocd/applications/web: &web
  <<: *root
  metadata: {name: web, namespace: argocd, ownerReferences: [{apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, name: sites}]}
  status:
    health: {status: Progressing}
    resources: [{group: apps, version: v1, kind: Deployment, namespace: shop, name: web}]
/apis/argoproj.io/v1alpha1/namespaces/argocd/applications/sets: &sets
  <<: *root
  metadata: {name: sets, namespace: argocd}
  status:
    health: {status: Progressing}
    resources: [{group: argoproj.io, version: v1alpha1, kind: ApplicationSet, namespace: argocd, name: sites}]
/apis/argoproj.io/v1alpha1/namespaces/argocd/applications/ping: &ping
  <<: *root
  metadata: {name: ping, namespace: argocd}
  status:
    health: {status: Degraded}
    resources: [{group: argoproj.io, version: v1alpha1, kind: Application, namespace: argocd, name: pong}]
/apis/argoproj.io/v1alpha1/namespaces/argocd/applications/pong: &pong
  <<: *root
  metadata: {name: pong, namespace: argocd}
  status:
    health: {status: Degraded}
    resources: [{group: argoproj.io, version: v1alpha1, kind: Application, namespace: argocd, name: ping}]
/apis/argoproj.io/v1alpha1/namespaces/argocd/applications/hub: &hub
  <<: *root
  metadata: {name: hub, namespace: argocd}
  status:
    health: {status: Degraded}
    resources:
      - {group: argoproj.io, version: v1alpha1, kind: Application, namespace: argocd, name: spoke}
      - {group: argoproj.io, version: v1alpha1, kind: Application, namespace: argocd, name: lost}
/apis/argoproj.io/v1alpha1/namespaces/argocd/applications/spoke: &spoke
  <<: *root
  metadata: {name: spoke, namespace: argocd}
  spec: {destination: {name: outpost}}
  status:
    health: {status: Degraded}
    resources: [{group: argoproj.io, version: v1alpha1, kind: Application, namespace: gitops, name: sensors}]
/apis/argoproj.io/v1alpha1/namespaces/argocd/applications/lost: &lost
  <<: *root
  metadata: {name: lost, namespace: argocd}
  spec: {destination: {name: moon}}
  status:
    health: {status: Degraded}
    resources: [{version: v1, kind: Pod, namespace: shop, name: rover}]
/apis/argoproj.io/v1alpha1/namespaces/argocd/applications/secretive: &secretive
  <<: *root
  metadata: {name: secretive, namespace: argocd}
  status:
    health: {status: Healthy}
    resources:
      - {version: v1, kind: Secret, namespace: shop, name: key}
      - {group: example.org, version: v1, kind: Vault, name: safe}
/apis/argoproj.io/v1alpha1/namespaces/other/applications/foreign: &foreign
  <<: *root
  metadata: {name: foreign, namespace: other}
  status:
    health: {status: Healthy}
    controllerNamespace: other
    resources: [{group: example.org, version: v1, kind: XDatabase, name: orders}]
/apis/argoproj.io/v1alpha1/applications:
  apiVersion: argoproj.io/v1alpha1
  kind: ApplicationList
  items: [*root, *platform, *data, *web, *sets, *ping, *pong, *hub, *spoke, *lost, *secretive, *foreign]
/apis/argoproj.io/v1alpha1/namespaces/argocd/applications:
  apiVersion: argoproj.io/v1alpha1
  kind: ApplicationList
  items: [*root, *data, *web, *sets, *ping, *pong, *hub, *spoke, *lost, *secretive]
/apis/argoproj.io/v1alpha1/namespaces/team/applications:
  apiVersion: argoproj.io/v1alpha1
  kind: ApplicationList
  items: [*platform]
/apis/argoproj.io/v1alpha1/namespaces/argocd/applicationsets:
  {apiVersion: argoproj.io/v1alpha1, kind: ApplicationSetList, items: [{metadata: {name: sites, namespace: argocd}}]}

/apis/example.org/v1/xdatabases:
  apiVersion: example.org/v1
  kind: XDatabaseList
  items:
    - metadata: {name: orders}
      spec: {compositionRef: {name: gone}}
      status: {conditions: [{type: Synced, status: "False", reason: ReconcileError, message: no such Composition}]}
/apis/apps/v1/namespaces/shop/deployments:
  apiVersion: apps/v1
  kind: DeploymentList
  items: [{metadata: {name: web, namespace: shop}, spec: {replicas: 5}, status: {replicas: 5, updatedReplicas: 5}}]
/apis/apps/v1/namespaces/shop/replicasets:
  apiVersion: apps/v1
  kind: ReplicaSetList
  items:
    - metadata: {name: web-old, namespace: shop, ownerReferences: &web-owns [{apiVersion: apps/v1, kind: Deployment, name: web}]}
      spec: {replicas: 0}
    - metadata: {name: web-new, namespace: shop, ownerReferences: *web-owns}
      spec: {replicas: 5}
/api/v1/namespaces/shop/pods:
  apiVersion: v1
  kind: PodList
  items:
    - metadata:
        <<: &pod {namespace: shop, creationTimestamp: "2020-01-02T00:00:00Z", ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-new}]}
        name: web-evicted
        creationTimestamp: "2020-01-01T00:00:00Z"
      status: {phase: Failed, message: evicted}
    - &crashing
      metadata: {<<: *pod, name: web-1}
      spec: {restartPolicy: Always}
      status: {phase: Pending, containerStatuses: [{name: web, state: {waiting: {reason: ImagePullBackOff, message: no such image}}}]}
    - {<<: *crashing, metadata: {<<: *pod, name: web-2}}
    - {<<: *crashing, metadata: {<<: *pod, name: web-3}}
    - {<<: *crashing, metadata: {<<: *pod, name: web-4}}
    - {<<: *crashing, metadata: {<<: *pod, name: web-5}}
/api/v1/namespaces/argocd/pods: &none {apiVersion: v1, kind: List, items: []}
/apis/apps/v1/namespaces/argocd/deployments: *none
/apis/apps/v1/namespaces/argocd/replicasets: *none
/apis/argoproj.io/v1alpha1/namespaces/shop/applications: *none
