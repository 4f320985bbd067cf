# want: Degraded
# says: Provider reports state: FAILED_PERMANENTLY
apiVersion: datastream.gcp.upbound.io/v1beta1
kind: Stream
metadata:
  name: example
status:
  atProvider:
    state: FAILED_PERMANENTLY
  conditions:
  - type: Ready
    status: 'True'
    reason: Available
  - type: Synced
    status: 'True'
    reason: ReconcileSuccess
