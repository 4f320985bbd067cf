# A cluster where one StatefulSet's Pod crashes, another's claim is lost, and the user may not list Jobs.
/api: {versions: [v1]}
/apis:
  groups:
    - {name: apps, versions: [{groupVersion: apps/v1, version: v1}]}
    - {name: batch, versions: [{groupVersion: batch/v1, version: v1}]}
/api/v1:
  groupVersion: v1
  resources:
    - {name: pods, kind: Pod, verbs: [list, watch], namespaced: true}
    - {name: persistentvolumeclaims, kind: PersistentVolumeClaim, verbs: [list, watch], namespaced: true}
/apis/apps/v1: {groupVersion: apps/v1, resources: [{name: statefulsets, kind: StatefulSet, verbs: [list, watch], namespaced: true}]}
/apis/batch/v1: {groupVersion: batch/v1, resources: [{name: jobs, kind: Job, verbs: [list, watch], namespaced: true}]}
/api/v1/namespaces/argocd/configmaps/argocd-cm: {apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-cm}}

/apis/argoproj.io/v1alpha1/namespaces/argocd/appprojects/default: &project
  apiVersion: argoproj.io/v1alpha1
  kind: AppProject
  spec: {destinations: [{server: "*", namespace: "*"}]}
/apis/argoproj.io/v1alpha1/namespaces/argocd/appprojects/narrow:
  <<: *project
  spec: {destinations: [{server: "*", namespace: "*"}], namespaceResourceWhitelist: [{group: apps, kind: "*"}]}

/apis/argoproj.io/v1alpha1/namespaces/argocd/applications/shop: &shop
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: shop, namespace: argocd}
  spec: {destination: {name: in-cluster}}
  status:
    health: {status: Degraded}
    resources:
      - {group: apps, version: v1, kind: StatefulSet, namespace: shop, name: db}
      - {group: apps, version: v1, kind: StatefulSet, namespace: shop, name: web, syncWave: 1}
      - {group: apps, version: v1, kind: StatefulSet, namespace: shop, name: queue, syncWave: 1}
/apis/argoproj.io/v1alpha1/namespaces/argocd/applications/narrow:
  <<: *shop
  metadata: {name: narrow, namespace: argocd}
  spec: {project: narrow, destination: {name: in-cluster}}
  status:
    health: {status: Progressing}
    resources: [{group: apps, version: v1, kind: StatefulSet, namespace: shop, name: db}]
/apis/argoproj.io/v1alpha1/namespaces/argocd/applications/web:
  <<: *shop
  metadata: {name: web, namespace: argocd}
  status:
    health: {status: Healthy}
    resources: [{group: apps, version: v1, kind: StatefulSet, namespace: shop, name: web}]

/apis/apps/v1/namespaces/shop/statefulsets:
  apiVersion: apps/v1
  kind: StatefulSetList
  items:
    - metadata: {name: db, namespace: shop, uid: db, generation: 1, creationTimestamp: "2020-01-01T00:00:00Z"}
      spec: {replicas: 1, updateStrategy: {type: OnDelete}}
      status: {observedGeneration: 1, replicas: 1}
    - metadata: {name: web, namespace: shop, uid: web, generation: 1}
      spec: {replicas: 0, updateStrategy: {type: OnDelete}}
      status: {observedGeneration: 1}
    - metadata: {name: queue, namespace: shop, uid: queue, generation: 1, creationTimestamp: "2020-01-01T00:00:00Z"}
      spec: {replicas: 1, updateStrategy: {type: OnDelete}, volumeClaimTemplates: [{metadata: {name: data}}]}
      status: {observedGeneration: 1, replicas: 1}
/api/v1/namespaces/shop/persistentvolumeclaims:
  apiVersion: v1
  kind: PersistentVolumeClaimList
  items: [{metadata: {name: data-queue-0, namespace: shop, creationTimestamp: "2020-01-01T00:00:00Z"}, status: {phase: Lost}}]
/api/v1/namespaces/shop/pods:
  apiVersion: v1
  kind: PodList
  items:
    - metadata: {name: db-0, namespace: shop, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: db, uid: db}]}
      spec: {restartPolicy: Always}
      status:
        phase: Running
        conditions: [{type: Ready, status: "False", lastTransitionTime: "2020-01-01T00:01:00Z"}]
        containerStatuses: [{name: db, state: {waiting: {reason: CrashLoopBackOff, message: back-off 5m0s restarting failed container}}}]
