# For the argo-cd chart of argo-helm. Pass it after your own values. See docs/install.md.
controller:
  image:
    # Where you pushed the image.
    repository: registry.example.com/argocd-health
    tag: v3.6.7
