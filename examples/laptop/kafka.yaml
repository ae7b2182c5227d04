apiVersion: v1
kind: Namespace
metadata:
  name: kafka
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
# The quickstart on one broker, with room for 100 partitions. It has no copy of its data.
apiVersion: kafka.ottla.dev/v1
kind: KafkaCluster
metadata:
  name: main
  namespace: kafka
spec:
  brokers:
    replicas: 1
    storage:
      size: 2Gi
---
# Moves are keyed by player, so each player's moves stay in order.
apiVersion: kafka.ottla.dev/v1
kind: KafkaTopic
metadata:
  name: chess-moves
  namespace: kafka
spec:
  clusterRef:
    name: main
  partitions: 3
  ordering: Key
  config:
    retention.ms: 604800000
  access:
    - user: player
      role: Producer
    - user: referee
      role: Consumer
      group: referees
---
# Each user gets a Secret of its name, with a certificate and a ready client configuration.
apiVersion: kafka.ottla.dev/v1
kind: KafkaUser
metadata:
  name: player
  namespace: kafka
spec:
  clusterRef:
    name: main
---
apiVersion: kafka.ottla.dev/v1
kind: KafkaUser
metadata:
  name: referee
  namespace: kafka
spec:
  clusterRef:
    name: main
