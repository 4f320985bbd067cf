apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: replicas.sql.db.example.com}
spec: {group: sql.db.example.com, names: {kind: Replica}}
status: {conditions: [{type: Established, status: "True"}]}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: xnetworks.acme.io}
spec: {group: acme.io, names: {kind: XNetwork, categories: [composite]}}
status: {conditions: [{type: Established, status: "True"}]}
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata: {name: xdatabases.acme.io}
spec: {group: acme.io, names: {kind: XDatabase}, claimNames: {kind: Database}}
---
apiVersion: v1
kind: List
items:
  - {apiVersion: shop.example.com/v1, kind: Gadget, metadata: {name: a}}
  - {apiVersion: shop.example.com/v1, kind: Config, metadata: {name: a}}
  - {apiVersion: shop.example.com/v1, kind: Own, metadata: {name: a}}
  - {apiVersion: sql.db.example.com/v1, kind: Replica, metadata: {name: a}}
  - {apiVersion: apps/v1, kind: Deployment, metadata: {name: a}, spec: {paused: true}}
  - {apiVersion: acme.io/v1, kind: XCache, metadata: {name: a}, spec: {compositionRef: {name: a}}}
  - {apiVersion: s3.aws.upbound.io/v1beta1, kind: Bucket, metadata: {name: a}, spec: {forProvider: {}}}
  - {apiVersion: operators.coreos.com/v1alpha1, kind: Subscription, metadata: {name: a}, spec: {}}
