# A cluster with a failed Widget, a kind that has no script, in the wave before a sound one.
/api: {versions: [v1]}
/apis: {groups: [{name: a.io, versions: [{groupVersion: a.io/v1, version: v1}]}]}
/api/v1: {groupVersion: v1, resources: []}
/apis/a.io/v1: {groupVersion: a.io/v1, resources: [{name: widgets, kind: Widget, verbs: [list, watch], namespaced: true}]}
/api/v1/namespaces/argocd/configmaps/argocd-cm: {apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-cm}}
/apis/argoproj.io/v1alpha1/namespaces/argocd/appprojects/default:
  apiVersion: argoproj.io/v1alpha1
  kind: AppProject
  spec: {destinations: [{server: "*", namespace: "*"}]}
/apis/argoproj.io/v1alpha1/namespaces/argocd/applications/shop:
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: shop, namespace: argocd}
  spec: {destination: {name: in-cluster}}
  status:
    health: {status: Healthy}
    resources:
      - {group: a.io, version: v1, kind: Widget, namespace: shop, name: failed}
      - {group: a.io, version: v1, kind: Widget, namespace: shop, name: sound, syncWave: 1}
/apis/a.io/v1/namespaces/shop/widgets:
  apiVersion: a.io/v1
  kind: WidgetList
  items:
    - metadata: {name: failed, namespace: shop}
      status: {conditions: [{type: Ready, status: "False", reason: CrashLoopBackOff, lastTransitionTime: "2020-01-01T00:00:00Z"}]}
    - metadata: {name: sound, namespace: shop}
      status: {phase: Ready}
