# want: Progressing
# why: Every install and upgrade passes through this while Crossplane issues a certificate.
# source: observed on a live Crossplane v2.4.3
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata:
  generation: 1
  name: fx
spec:
  ignoreCrossplaneConstraints: false
  package: example.org/fx:46989e
  packagePullPolicy: Never
  revisionActivationPolicy: Automatic
  revisionHistoryLimit: 1
  runtimeConfigRef:
    apiVersion: pkg.crossplane.io/v1beta1
    kind: DeploymentRuntimeConfig
    name: default
  skipDependencyResolution: false
status:
  conditions:
  - lastTransitionTime: '2026-12-26T08:58:21Z'
    message: 'Package revision health is "False" with message: cannot establish control of object: waiting for package runtime controller to set revision''s webhook TLS secret'
    observedGeneration: 1
    reason: UnhealthyPackageRevision
    status: 'False'
    type: Healthy
  - lastTransitionTime: '2026-12-26T08:58:19Z'
    observedGeneration: 1
    reason: ActivePackageRevision
    status: 'True'
    type: Installed
