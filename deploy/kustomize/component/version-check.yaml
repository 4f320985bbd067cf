# Keeps the controller from starting at another version than the rest of Argo CD. The first container runs the image that
# the controller had, and so follows every upgrade. The second runs ours. kustomization.yaml fills in both.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: controller
spec:
  template:
    spec:
      initContainers:
        - name: read-argocd-version
          command: [sh, -ec, argocd version --client --short >/shared/.argocd-version]
          volumeMounts: &mounts
            - {name: argocd-home, mountPath: /shared}
          resources: &resources
            requests: {cpu: 10m, memory: 64Mi}
            limits: {cpu: "1", memory: 256Mi}
          securityContext: &restricted
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            readOnlyRootFilesystem: true
            runAsNonRoot: true
            seccompProfile: {type: RuntimeDefault}
        - name: check-argocd-version
          command:
            - sh
            - -ec
            - |
              theirs=$(cat /shared/.argocd-version) ours=$(argocd version --client --short)
              theirs=${theirs#*: } ours=${ours#*: }
              if [ "${theirs%%+*}" != "${ours%%+*}" ]; then
                echo "Argo CD is at ${theirs%%+*}, but this argocd-health image is for ${ours%%+*}. Build it for the same version, or remove the component."
                exit 1
              fi
          terminationMessagePolicy: FallbackToLogsOnError
          volumeMounts: *mounts
          resources: *resources
          securityContext: *restricted
