# The shape that the argo-cd chart gives the controller, for a release named "gitops".
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: gitops-argocd-application-controller
  annotations: {example.com/owner: platform}
  labels:
    helm.sh/chart: argo-cd-10.1.1
    app.kubernetes.io/component: application-controller
    app.kubernetes.io/part-of: argocd
    app.kubernetes.io/version: v1.2.3
spec:
  replicas: 2
  template:
    spec:
      initContainers:
        - {name: theirs, image: busybox}
      containers:
        - name: application-controller
          image: mirror.example.com:5000/argocd:v1.2.3
          args: [/usr/local/bin/argocd-application-controller]
      volumes:
        - {name: argocd-home, emptyDir: {}}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: another-application-controller
  labels: {helm.sh/chart: another-1.0.0}
spec:
  template:
    spec:
      containers:
        - {name: application-controller, image: another}
