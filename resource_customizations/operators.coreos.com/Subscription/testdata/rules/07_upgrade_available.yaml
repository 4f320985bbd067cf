# want: Progressing
# says: Waiting for unknown: UpgradeAvailable
apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata:
  name: example
spec:
  name: etcd
  source: own
  sourceNamespace: olm
status:
  state: UpgradeAvailable
  currentCSV: ''
