# want: Progressing
# says: Installing unknown
apiVersion: operators.coreos.com/v1alpha1
kind: InstallPlan
metadata:
  name: example
  ownerReferences:
  - kind: Subscription
    name: etcd
