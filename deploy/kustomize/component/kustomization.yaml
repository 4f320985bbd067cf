# Switches the application controller, and nothing else, to the image "argocd-health". Say where that is under `images`
# in the kustomization that uses this. It fits upstream's manifests and the Helm chart's, and fails on any others.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

patches:
  # Mark the controller, and move its container before any sidecar. The chart and upstream name that differently.
  - target:
      # It is a Deployment with dynamic cluster distribution.
      kind: StatefulSet|Deployment
      labelSelector: helm.sh/chart,app.kubernetes.io/version,app.kubernetes.io/part-of=argocd,app.kubernetes.io/component=application-controller
      annotationSelector: "!argocd-health"
    patch: |
      kind: StatefulSet
      metadata: {name: controller, annotations: {argocd-health: switch}}
      spec: {template: {spec: {containers: [{name: application-controller}]}}}
  - target:
      kind: StatefulSet|Deployment
      name: argocd-application-controller
      # Beside that Deployment, upstream has an idle StatefulSet of the same name, with no labels and no image.
      labelSelector: app.kubernetes.io/component=application-controller
      annotationSelector: "!argocd-health"
    patch: |
      kind: StatefulSet
      metadata: {name: controller, annotations: {argocd-health: switch}}
      spec: {template: {spec: {containers: [{name: argocd-application-controller}]}}}

  - target: {annotationSelector: argocd-health=switch}
    path: version-check.yaml
  # If the container has yet another name, the one that was added above has no image to move.
  - target: {annotationSelector: argocd-health=switch}
    patch: |
      - {op: replace, path: /metadata/annotations/argocd-health, value: switched}
      - {op: test, path: /spec/template/spec/initContainers/0/name, value: read-argocd-version}
      - {op: move, from: /spec/template/spec/containers/0/image, path: /spec/template/spec/initContainers/0/image}
      - {op: add, path: /spec/template/spec/containers/0/image, value: "argocd-health:v3.6.7"}
      - {op: copy, from: /spec/template/spec/containers/0/image, path: /spec/template/spec/initContainers/1/image}
      # Last, so that patches which count your own init containers still find them.
      - {op: move, from: /spec/template/spec/initContainers/0, path: /spec/template/spec/initContainers/-}
      - {op: move, from: /spec/template/spec/initContainers/0, path: /spec/template/spec/initContainers/-}
      - {op: move, from: /metadata/name, path: /realName}
      - {op: add, path: /metadata/name, value: a-controller-for-argocd-health-to-switch}
  - target: {name: a-controller-for-argocd-health-to-switch}
    patch: |
      - {op: move, from: /realName, path: /metadata/name}

# A patch that matches nothing is no error. This transformer, which sets no field, fails unless some resource has had the
# name above.
transformers:
  - |
    apiVersion: builtin
    kind: ReplicaCountTransformer
    metadata: {name: require-controller}
    replica: {name: a-controller-for-argocd-health-to-switch}
    fieldSpecs: [{kind: StatefulSet, path: none}, {kind: Deployment, path: none}]
