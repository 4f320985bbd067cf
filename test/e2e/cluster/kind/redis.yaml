# Lets scenarios read the resource tree, through the port that cluster.yaml maps. Redis still asks for its password.
apiVersion: v1
kind: Service
metadata:
  name: redis-for-tests
spec:
  type: NodePort
  selector: {app.kubernetes.io/name: argocd-redis}
  ports:
    - {port: 6379, nodePort: 30379}
---
# Upstream's policy lets in only Argo CD's own Pods. kind's node image enforces policies; the offline one does not.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: redis-for-tests
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: argocd-redis}
  policyTypes: [Ingress]
  ingress:
    - ports:
        - port: 6379
