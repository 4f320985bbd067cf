# want: Degraded
# why: The reference names a VPC that does not exist. Crossplane retries without end and creates nothing. A missing ProviderConfig or Secret is Degraded after its grace; this never is.
# source: crossplane/crossplane-runtime pkg/reference/reference.go
# age: 1440
apiVersion: ec2.aws.upbound.io/v1beta1
kind: Subnet
metadata:
  name: private-a
  generation: 1
spec:
  forProvider:
    region: eu-west-1
    cidrBlock: 10.0.1.0/24
    vpcIdRef: {name: mian}
status:
  atProvider: {}
  conditions:
    - type: Synced
      status: "False"
      reason: ReconcileError
      message: 'cannot resolve references: mg.Spec.ForProvider.VPCID: cannot get referenced resource: VPC.ec2.aws.upbound.io "mian" not found'
      observedGeneration: 1
      lastTransitionTime: "2026-03-02T10:00:00Z"
