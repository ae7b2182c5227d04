apiVersion: v1
kind: Namespace
metadata:
  name: kafka
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
# Three brokers, which are the controllers too, with room for 100 × 3 × 3 = 900 partitions.
apiVersion: kafka.ottla.dev/v1
kind: KafkaCluster
metadata:
  name: main
  namespace: kafka
spec:
  brokers:
    replicas: 3
    storage:
      size: 10Gi
