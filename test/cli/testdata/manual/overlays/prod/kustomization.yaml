configMapGenerator:
  - name: argocd-cm
    literals:
      - resource.customizations.health.example.com_Gadget=return nil
