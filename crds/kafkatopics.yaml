# Generated from src/api by tests/generated.rs.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    helm.sh/resource-policy: keep
  name: kafkatopics.kafka.ottla.dev
spec:
  group: kafka.ottla.dev
  names:
    categories:
    - ottla
    kind: KafkaTopic
    plural: kafkatopics
    shortNames:
    - okt
    singular: kafkatopic
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.clusterRef.name
      name: Cluster
      type: string
    - jsonPath: .status.partitions
      name: Partitions
      type: integer
    - jsonPath: .status.replicas
      name: Replicas
      type: integer
    - jsonPath: .status.conditions[?(@.type=='Ready')].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=='Ready')].reason
      name: Reason
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[?(@.type=='Ready')].message
      name: Message
      priority: 1
      type: string
    name: v1
    schema:
      openAPIV3Schema:
        description: A topic in a KafkaCluster.
        properties:
          spec:
            description: The topic that should exist.
            properties:
              access:
                description: The KafkaUsers that may use the topic. Each entry becomes ACLs.
                items:
                  description: A grant to one user.
                  properties:
                    group:
                      description: "The consumer group. Default: the user's name, which for a tenant's user comes after the tenant's first prefix."
                      maxLength: 249
                      minLength: 1
                      nullable: true
                      type: string
                    groupPrefix:
                      description: Allows every consumer group whose name starts with this.
                      maxLength: 249
                      minLength: 1
                      nullable: true
                      type: string
                    namespace:
                      description: "The user's namespace. Default: the topic's."
                      maxLength: 63
                      minLength: 1
                      nullable: true
                      type: string
                    role:
                      description: >-
                        A Producer may write and describe the topic. A Consumer may read and describe
                        it, and read as its group.
                      enum:
                      - Producer
                      - Consumer
                      type: string
                    user:
                      description: The name of a KafkaUser of the same cluster.
                      maxLength: 253
                      minLength: 1
                      type: string
                  required:
                  - role
                  - user
                  type: object
                  x-kubernetes-validations:
                  - message: set group or groupPrefix, not both
                    rule: "!(has(self.group) && has(self.groupPrefix))"
                  - message: only a Consumer has a group or a groupPrefix
                    rule: self.role == 'Consumer' || !(has(self.group) || has(self.groupPrefix))
                maxItems: 500
                nullable: true
                type: array
              clusterRef:
                description: The KafkaCluster that this resource belongs to. It cannot be changed.
                properties:
                  name:
                    description: The name of the KafkaCluster.
                    maxLength: 63
                    minLength: 1
                    type: string
                  namespace:
                    description: >-
                      Its namespace, if that is not this resource's. The cluster must then list this
                      one in `tenants`.
                    maxLength: 63
                    minLength: 1
                    nullable: true
                    type: string
                required:
                - name
                type: object
                x-kubernetes-validations:
                - message: clusterRef cannot be changed; create another resource instead
                  rule: self == oldSelf
              config:
                additionalProperties:
                  nullable: true
                  x-kubernetes-preserve-unknown-fields: true
                description: >-
                  Kafka's topic settings, as strings, numbers, booleans or lists. Any other
                  override on the topic is removed.
                maxProperties: 300
                nullable: true
                type: object
              deletionPolicy:
                description: "What deleting this resource does to the topic and its records. Default: Retain."
                enum:
                - Retain
                - Delete
                - null
                nullable: true
                type: string
              ordering:
                description: |-
                  Key refuses more partitions once the topic has had records, since keys would go to other partitions. None
                  allows them. Default: Key for a compacted topic, else None.
                enum:
                - Key
                - None
                - null
                nullable: true
                type: string
              partitions:
                description: |-
                  The number of partitions, which can only grow. Left out: the cluster's default for a new topic, and unchanged
                  for one that exists.
                format: int32
                maximum: 2147483647.0
                minimum: 1.0
                nullable: true
                type: integer
              replicas:
                description: |-
                  The replication factor. Changing it moves replicas. Left out: the cluster's default for a new topic, and
                  unchanged for one that exists.
                format: int32
                maximum: 32767.0
                minimum: 1.0
                nullable: true
                type: integer
              suspend:
                description: >-
                  Stops the operator from changing or deleting the topic. `access` is still
                  followed.
                nullable: true
                type: boolean
              topicName:
                description: |-
                  The topic's name in Kafka, if it differs from metadata.name: letters, digits, ".", "_" and "-". It cannot be
                  changed.
                maxLength: 249
                minLength: 1
                nullable: true
                pattern: ^[a-zA-Z0-9._-]+$
                type: string
            required:
            - clusterRef
            type: object
          status:
            default:
              observedGeneration: -1
            description: What Kafka last confirmed.
            nullable: true
            properties:
              conditions:
                description: Ready, and Reconciling or Stalled while they hold.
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
              moves:
                description: The progress of a change of replication factor.
                nullable: true
                properties:
                  partitionsLeft:
                    description: The partitions that do not yet have the replication factor of the spec.
                    format: int32
                    maximum: 2147483647.0
                    minimum: 0.0
                    type: integer
                required:
                - partitionsLeft
                type: object
              observedGeneration:
                description: The generation of the spec that this status is about.
                format: int64
                type: integer
              partitions:
                description: The number of partitions.
                format: int32
                maximum: 2147483647.0
                minimum: 0.0
                nullable: true
                type: integer
              replicas:
                description: >-
                  The replication factor; while it changes, that of the partition with the fewest
                  replicas.
                format: int32
                maximum: 2147483647.0
                minimum: 0.0
                nullable: true
                type: integer
              topicId:
                description: Kafka's id for the topic that this resource owns.
                nullable: true
                type: string
            required:
            - observedGeneration
            type: object
        required:
        - spec
        title: KafkaTopic
        type: object
        x-kubernetes-validations:
        - message: >-
            metadata.name is longer than the 249 characters that Kafka allows a topic;
            shorten it or set spec.topicName
          rule: has(self.spec.topicName) || size(self.metadata.name) <= 249
        - message: >-
            spec.topicName cannot be changed, because Kafka cannot rename a topic; create
            another KafkaTopic
          rule: "(has(self.spec.topicName) ? self.spec.topicName : self.metadata.name) == (has(oldSelf.spec.topicName) ? oldSelf.spec.topicName : self.metadata.name)"
    selectableFields:
    - jsonPath: .spec.clusterRef.name
    served: true
    storage: true
    subresources:
      status: {}
