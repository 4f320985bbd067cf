apiVersion: shop.example.com/v1
kind: Gadget
metadata: {name: counted}
status: {phase: Suspended}
---
apiVersion: shop.example.com/v1
kind: Gadget
metadata: {name: hook, annotations: {argocd.argoproj.io/hook: PreSync}}
status: {phase: Degraded}
---
apiVersion: shop.example.com/v1
kind: Gadget
metadata: {name: helm-hook, annotations: {helm.sh/hook: test}}
status: {phase: Degraded}
---
apiVersion: shop.example.com/v1
kind: Gadget
metadata: {name: skipped, annotations: {argocd.argoproj.io/hook: Skip}}
status: {phase: Degraded}
---
apiVersion: shop.example.com/v1
kind: Gadget
metadata: {name: ignored, annotations: {argocd.argoproj.io/ignore-healthcheck: "true"}}
status: {phase: Degraded}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: child}
status: {health: {status: Unknown}}
