- id: argocd-health-lint
  name: Lint Argo CD health rules
  entry: hack/released.sh lint
  language: script
  files: (^|/)(argocd-cm([-._][^/]*)?\.ya?ml|health\.lua)$
  require_serial: true

- id: argocd-health-test
  name: Test Argo CD health rules
  entry: hack/released.sh test
  args: [.]
  language: script
  files: \.(lua|ya?ml|json)$
  pass_filenames: false
