# want: Degraded
# says: Provider reports state: JOB_STATE_FAILED
apiVersion: dataflow.gcp.upbound.io/v1beta1
kind: Job
metadata:
  name: example
status:
  atProvider:
    state: JOB_STATE_FAILED
  conditions:
  - type: Ready
    status: 'True'
    reason: Available
  - type: Synced
    status: 'True'
    reason: ReconcileSuccess
