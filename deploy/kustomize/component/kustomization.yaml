# Switches the application controller, and nothing else, to the image "argocd-health". Say where that is under `images`
# in the kustomization that uses this.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

patches:
  - target:
      # It is a Deployment with dynamic cluster distribution.
      kind: StatefulSet|Deployment
      name: argocd-application-controller
    patch: |
      apiVersion: apps/v1
      kind: StatefulSet
      metadata:
        name: argocd-application-controller
      spec:
        template:
          spec:
            containers:
              - name: argocd-application-controller
                image: argocd-health:v3.6.7
