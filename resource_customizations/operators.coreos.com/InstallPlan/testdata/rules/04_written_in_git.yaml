# want: Healthy
# says: OLM ignores a plan that no Subscription made
apiVersion: operators.coreos.com/v1alpha1
kind: InstallPlan
metadata:
  name: example
