# want: Degraded
# why: An older Certificate, with another issuer, owns shop-tls. cert-manager starts no issuance for one that does not own its Secret, so this never gets Issuing or a failure time.
# source: cert-manager/cert-manager pkg/controller/certificates/trigger/trigger_controller.go, internal/controller/certificates/policies/policies.go
# age: 1440
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: shop-public
  namespace: shop
  generation: 1
spec:
  secretName: shop-tls
  dnsNames: [shop.example.com]
  issuerRef: {kind: ClusterIssuer, name: public-ca}
status:
  conditions:
    - type: Ready
      status: "False"
      reason: IncorrectIssuer
      message: "The Secret came from the ClusterIssuer company-ca"
      observedGeneration: 1
      lastTransitionTime: "2026-03-02T10:00:00Z"
