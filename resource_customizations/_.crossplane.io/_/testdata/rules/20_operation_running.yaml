# want: Progressing
# says: Provisioning ...
apiVersion: ops.crossplane.io/v1alpha1
kind: Operation
metadata:
  name: example
status:
  conditions:
  - type: Succeeded
    status: Unknown
    reason: PipelineRunning
  - type: Synced
    status: 'True'
    reason: ReconcileSuccess
