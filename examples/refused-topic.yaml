# More partitions than the quickstart's three brokers have room for, so `kubectl apply` refuses it.
apiVersion: kafka.ottla.dev/v1
kind: KafkaTopic
metadata:
  name: clicks
  namespace: kafka
spec:
  clusterRef:
    name: main
  partitions: 1000
