# Upstream's standard installation with the patched controller. If you have a kustomization of your own, add
# ./component to it instead. See docs/install.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

namespace: argocd

resources:
  - https://raw.githubusercontent.com/argoproj/argo-cd/v3.6.7/manifests/install.yaml

components:
  - component

images:
  - name: argocd-health
    # Where you pushed the image.
    newName: registry.example.com/argocd-health
