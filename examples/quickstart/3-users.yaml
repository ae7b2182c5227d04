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
