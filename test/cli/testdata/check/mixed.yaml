---
# Source: shop/templates/broken.yaml
apiVersion: shop.example.com/v1
kind: Broken
metadata: {name: first, namespace: shop}
---
apiVersion: shop.example.com/v1
kind: Gadget
metadata: {name: unruly, namespace: shop}
status: {phase: Progressing, reason: "Two\nlines\e[2J\x9b"}
...
apiVersion: v1
kind: List
items:
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: plain, namespace: shop}}
  - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, namespace: shop}, status: {phase: Bound}}
