{apiVersion: example.com/v1, kind: Report, metadata: {name: weekly}}
---
{apiVersion: sql.db.example.com/v1, kind: Replica, metadata: {name: orders}}
---
{apiVersion: shop.example.com/v1, kind: Gadget, metadata: {name: same}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: same}, spec: {paused: true}}
---
apiVersion: platform.example.org/v1
kind: XCache
metadata: {name: sessions}
spec: {compositionRef: {name: redis}}
status:
  conditions:
    - {type: Synced, status: "True", reason: ReconcileSuccess}
    - {type: Ready, status: "True", reason: Available}
