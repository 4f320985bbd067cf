# want: Progressing
# says: Provisioning ...
apiVersion: platform.crossplane.io/v1
kind: EnvironmentConfig
metadata: {name: staging}
spec: {compositionRef: {name: environment}}
