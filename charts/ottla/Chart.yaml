apiVersion: v2
name: ottla
description: A Kubernetes operator for Apache Kafka
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.32.0-0"
keywords: [kafka, operator]
annotations:
  artifacthub.io/license: Apache-2.0
