# Serves the scenarios' repositories with the git in Argo CD's image. No NetworkPolicy of upstream's selects it.
# Its account is its own, because a new namespace gets its default one too late for a Pod that is made at once.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: git
---
apiVersion: v1
kind: Pod
metadata:
  name: git
  labels: {app.kubernetes.io/name: git}
spec:
  serviceAccountName: git
  automountServiceAccountToken: false
  containers:
    - name: git
      image: under-test
      imagePullPolicy: IfNotPresent
      args: [git, daemon, --export-all, --reuseaddr, --base-path=/repositories]
      readinessProbe:
        tcpSocket: {port: 9418}
        periodSeconds: 2
      volumeMounts:
        - {name: repositories, mountPath: /repositories}
  volumes:
    - {name: repositories, emptyDir: {}}
---
apiVersion: v1
kind: Service
metadata:
  name: git
spec:
  selector: {app.kubernetes.io/name: git}
  ports:
    - port: 9418
