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
