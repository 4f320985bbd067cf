# The overlay that users get, set up as the local cluster is.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

namespace: argocd

resources:
  - ../../../../deploy/kustomize
  - git.yaml
  - namespace.yaml
  - redis.yaml

# No scenario needs these. argocd-server stays, as it makes the default AppProject and server.secretkey.
replicas:
  - {name: argocd-applicationset-controller, count: 0}
  - {name: argocd-dex-server, count: 0}
  - {name: argocd-notifications-controller, count: 0}

patches:
  - patch: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: argocd-cmd-params-cm, namespace: argocd}
      data:
        controller.log.format: text
        controller.resource.health.persist: "true"
        reposerver.log.format: text
  # Scenarios start from empty settings. Upstream's ignore every change of a status that leaves health as it is.
  - target: {kind: ConfigMap, name: argocd-cm}
    patch: |
      - {op: remove, path: /data}
