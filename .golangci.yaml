# For this module. What goes upstream is also linted in the tree, with upstream's own settings.
version: "2"

linters:
  enable:
    - errorlint
    - gocritic
    - misspell
    - modernize
    - noctx
    - revive
    - testifylint
    - thelper
    - unconvert
    - unparam
    - usetesting
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable:
    - gofumpt
    - goimports
  settings:
    gofumpt:
      module-path: argocd-health
    goimports:
      local-prefixes:
        - argocd-health
        - github.com/argoproj/argo-cd/v3

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
