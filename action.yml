name: argocd-health
description: Lint, test or diff Argo CD health rules, with the released argocd-health of this tag.

inputs:
  args:
    description: The command and its arguments, parted by blanks, such as "lint --strict argocd-cm.yaml". No shell reads them.
    required: true

runs:
  using: composite
  steps:
    - shell: bash
      run: set -f && "$GITHUB_ACTION_PATH/hack/released.sh" $ARGS
      env:
        ARGS: ${{ inputs.args }}
        RELEASE_REPOSITORY: ${{ github.server_url }}/${{ github.action_repository }}
        RELEASE_REF: ${{ github.action_ref }}
