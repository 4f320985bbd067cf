# Holds a sync until an operator is running. Use it on stock Argo CD, in a project that may not see the
# ClusterServiceVersion (CSV), or to wait for a certain version. Otherwise the Subscription's own health does this.
#
# Put these in the Subscription's namespace, with the Subscription in wave 0 and the operator's own resources in wave 2.
# Replace my-operator with the Subscription's name.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: wait-for-my-operator
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: wait-for-my-operator
rules:
  - apiGroups: [operators.coreos.com]
    resources: [subscriptions]
    resourceNames: [my-operator]
    verbs: [get]
  - apiGroups: [operators.coreos.com]
    resources: [clusterserviceversions]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: wait-for-my-operator
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: wait-for-my-operator
subjects:
  - kind: ServiceAccount
    name: wait-for-my-operator
---
apiVersion: batch/v1
kind: Job
metadata:
  name: wait-for-my-operator
  annotations:
    argocd.argoproj.io/hook: Sync
    argocd.argoproj.io/hook-delete-policy: BeforeHookCreation,HookSucceeded
    argocd.argoproj.io/sync-wave: "1"
spec:
  # After this long the Job fails, and so does the sync.
  activeDeadlineSeconds: 900
  template:
    spec:
      serviceAccountName: wait-for-my-operator
      restartPolicy: Never
      containers:
        - name: wait
          # Any image with sh and kubectl will do. registry.k8s.io/kubectl has no shell.
          image: quay.io/openshift/origin-cli:4.20
          env:
            - name: SUBSCRIPTION
              value: my-operator
            # Just after a change of channel the Subscription still names the old CSV. To wait for a new one, name it here.
            - name: EXPECTED_CSV
              value: ""
            - name: HOME
              value: /tmp
          command:
            - sh
            - -c
            - |
              while true; do
                csv=$(kubectl get subscriptions.operators.coreos.com "$SUBSCRIPTION" -o 'jsonpath={.status.installedCSV}')
                if [ -z "$csv" ] || [ "$csv" != "${EXPECTED_CSV:-$csv}" ]; then
                  echo "Waiting for $SUBSCRIPTION to install ${EXPECTED_CSV:-a CSV}"
                else
                  phase=$(kubectl get clusterserviceversions.operators.coreos.com "$csv" -o 'jsonpath={.status.phase}')
                  echo "$csv is ${phase:-new}"
                  # OLM can recover from Failed, so only the deadline gives up.
                  if [ "$phase" = Succeeded ]; then exit 0; fi
                fi
                sleep 2
              done
          # OpenShift assigns a user. Elsewhere, the restricted Pod Security level also needs runAsNonRoot and runAsUser.
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop: [ALL]
            seccompProfile:
              type: RuntimeDefault
