# For the argo-cd chart of argo-helm. Pass it after your own values. See docs/install.md.
controller:
  image:
    # Where you pushed the image.
    repository: registry.example.com/argocd-health
    # With no tag of its own, the controller takes Argo CD's, and an upgrade cannot leave it behind.
    tag: ""
    # So a new build has the tag of the old one.
    imagePullPolicy: Always
