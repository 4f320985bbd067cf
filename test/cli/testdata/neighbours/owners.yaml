# The Pod is in pod.yaml. As in many files, nothing has a uid or a namespace.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: db
  generation: 1
  creationTimestamp: "2020-01-01T00:00:00Z"
  ownerReferences: [{apiVersion: example.org/v1, kind: Database, name: orders}]
spec: {replicas: 1, updateStrategy: {type: RollingUpdate}}
status: {observedGeneration: 1, replicas: 1}
---
apiVersion: example.org/v1
kind: Database
metadata: {name: orders, creationTimestamp: "2020-01-01T00:00:00Z"}
---
apiVersion: example.org/v1
kind: Backup
metadata: {name: nightly}
spec: {of: {apiVersion: example.org/v1, kind: Database, name: orders}}
---
apiVersion: example.org/v1
kind: Backup
metadata: {name: weekly}
spec: {of: {apiVersion: example.org/v1, kind: Database, name: elsewhere}}
