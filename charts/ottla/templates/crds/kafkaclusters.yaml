{{- if .Values.crds.enabled }}
# Generated from src/api by tests/generated.rs.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    helm.sh/resource-policy: keep
  name: kafkaclusters.kafka.ottla.dev
spec:
  group: kafka.ottla.dev
  names:
    categories:
    - ottla
    kind: KafkaCluster
    plural: kafkaclusters
    shortNames:
    - okc
    singular: kafkacluster
  scope: Namespaced
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        description: A Kafka cluster.
        properties:
          spec:
            description: "A Kafka cluster: its brokers, controllers, certificates and limit on partitions."
            properties:
              brokers:
                description: The brokers.
                properties:
                  replicas:
                    description: How many brokers to run.
                    format: uint32
                    maximum: 100.0
                    minimum: 1.0
                    type: integer
                required:
                - replicas
                type: object
              config:
                additionalProperties:
                  x-kubernetes-preserve-unknown-fields: true
                description: Kafka's broker settings, for every node.
                maxProperties: 300
                type: object
              partitionLimit:
                default:
                  factor: 100
                  mode: Enforce
                description: The limit of factor × brokers × replication factor partitions on a broker.
                properties:
                  factor:
                    default: 100
                    description: The 100 in the rule. A cluster of b brokers takes factor × b² partitions.
                    format: uint32
                    maximum: 100000.0
                    minimum: 1.0
                    type: integer
                  mode:
                    default: Enforce
                    description: Enforce refuses what is over the limit. Warn admits it, and says so.
                    enum:
                    - Enforce
                    - Warn
                    type: string
                type: object
              rebalance:
                default: {}
                description: How replicas move between brokers.
                type: object
              suspend:
                description: Stops the operator from touching the nodes. Topics and users go on.
                type: boolean
            required:
            - brokers
            type: object
          status:
            default:
              observedGeneration: -1
            description: What the operator last saw.
            nullable: true
            properties:
              bootstrapServers:
                description: Where clients connect.
                nullable: true
                type: string
              brokers:
                description: How many brokers the cluster has.
                format: uint32
                minimum: 0.0
                nullable: true
                type: integer
              clusterId:
                description: Kafka's id for the cluster, once its quorum has formed.
                nullable: true
                type: string
              conditions:
                description: Ready and Available, and Reconciling or Stalled while they hold.
                items:
                  description: One aspect of a resource's state.
                  properties:
                    lastTransitionTime:
                      description: When `status` last changed.
                      format: date-time
                      type: string
                    message:
                      description: The cause and the remedy, for people.
                      type: string
                    observedGeneration:
                      description: The generation of the spec that this is about.
                      format: int64
                      type: integer
                    reason:
                      description: The cause, as one word.
                      type: string
                    status:
                      description: Whether it holds.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: "The aspect: Ready; Reconciling while the operator works or waits; Stalled when a person must act."
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - observedGeneration
                  - reason
                  - status
                  - type
                  type: object
                type: array
              observedGeneration:
                description: The generation of the spec that this status is about.
                format: int64
                type: integer
            required:
            - observedGeneration
            type: object
        required:
        - spec
        title: KafkaCluster
        type: object
    served: true
    storage: true
    subresources:
      scale:
        specReplicasPath: .spec.brokers.replicas
        statusReplicasPath: .status.brokers
      status: {}
{{- end }}
