# A cluster with an Argo CD of its own, in the namespace gitops. Only its settings judge a Gadget.
/api: {versions: [v1]}
/apis: {groups: []}
/api/v1/namespaces/gitops/configmaps/argocd-cm:
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: argocd-cm}
  data: {resource.customizations.health.example.com_Gadget: 'return {status = "Degraded", message = "no signal"}'}
/apis/argoproj.io/v1alpha1: {groupVersion: argoproj.io/v1alpha1, resources: [{name: applications, kind: Application, verbs: [list], namespaced: true}]}
/apis/argoproj.io/v1alpha1/namespaces/gitops/appprojects/default: {apiVersion: argoproj.io/v1alpha1, kind: AppProject}
/apis/argoproj.io/v1alpha1/namespaces/gitops/applications/sensors: &sensors
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: {name: sensors, namespace: gitops}
  spec: {destination: {name: in-cluster}}
  status:
    health: {status: Degraded}
    resources: [{group: example.com, version: v1, kind: Gadget, name: sensor}]
/apis/argoproj.io/v1alpha1/namespaces/gitops/applications: {apiVersion: argoproj.io/v1alpha1, kind: ApplicationList, items: [*sensors]}
/apis/example.com/v1: {groupVersion: example.com/v1, resources: [{name: gadgets, kind: Gadget, verbs: [list]}]}
/apis/example.com/v1/gadgets: {apiVersion: example.com/v1, kind: GadgetList, items: [{metadata: {name: sensor}}]}
