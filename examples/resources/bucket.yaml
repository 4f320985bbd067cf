apiVersion: s3.aws.upbound.io/v1beta1
kind: Bucket
metadata:
  name: assets
  annotations:
    example.com/expected-key: "s3.aws.upbound.io/*"
status:
  atProvider:
    arn: arn:aws:s3:::assets
