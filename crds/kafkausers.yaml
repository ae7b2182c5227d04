# Generated from src/api by tests/generated.rs.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    helm.sh/resource-policy: keep
  name: kafkausers.kafka.ottla.dev
spec:
  group: kafka.ottla.dev
  names:
    categories:
    - ottla
    kind: KafkaUser
    plural: kafkausers
    shortNames:
    - oku
    singular: kafkauser
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.clusterRef.name
      name: Cluster
      type: string
    - jsonPath: .spec.authentication.type
      name: Auth
      type: string
    - jsonPath: .status.conditions[?(@.type=='Ready')].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=='Ready')].reason
      name: Reason
      type: string
    - jsonPath: .status.binding.name
      name: Secret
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
        description: "A client of a KafkaCluster: its credentials, in a Secret, and its ACLs."
        properties:
          spec:
            description: The client that should be able to connect, and what it may do.
            properties:
              authentication:
                default:
                  type: tls
                description: How the client proves who it is.
                properties:
                  password:
                    description: A password of your own. Left out, one is generated once and then kept.
                    nullable: true
                    properties:
                      valueFrom:
                        description: Where it is.
                        properties:
                          secretKeyRef:
                            description: An entry of a Secret in the user's namespace. A change to it takes effect.
                            properties:
                              key:
                                description: The entry's key.
                                maxLength: 253
                                minLength: 1
                                type: string
                              name:
                                description: The Secret's name.
                                maxLength: 253
                                minLength: 1
                                type: string
                            required:
                            - key
                            - name
                            type: object
                        required:
                        - secretKeyRef
                        type: object
                    required:
                    - valueFrom
                    type: object
                  type:
                    default: tls
                    description: "tls: a client certificate, signed by the cluster's clients CA. scram-sha-512: a password. It cannot be changed."
                    enum:
                    - tls
                    - scram-sha-512
                    type: string
                type: object
                x-kubernetes-validations:
                - message: >-
                    type cannot be changed, since Kafka would know the user by another name; create
                    a second KafkaUser and move clients to it
                  rule: self.type == oldSelf.type
                - message: only scram-sha-512 takes a password
                  rule: self.type != 'tls' || !has(self.password)
              authorization:
                description: What the client may do, besides what KafkaTopics grant it in `access`.
                nullable: true
                properties:
                  acls:
                    description: The user's ACLs. Any other ACL of its principal is removed.
                    items:
                      description: Allows or denies operations on a resource.
                      properties:
                        host:
                          description: "The client's IP address. Default: \"*\", any."
                          maxLength: 64
                          minLength: 1
                          nullable: true
                          type: string
                        operations:
                          description: The operations, in Kafka's words.
                          items:
                            enum:
                            - All
                            - Read
                            - Write
                            - Create
                            - Delete
                            - Alter
                            - Describe
                            - ClusterAction
                            - DescribeConfigs
                            - AlterConfigs
                            - IdempotentWrite
                            type: string
                          maxItems: 16
                          minItems: 1
                          type: array
                        resource:
                          description: What the rule is about.
                          properties:
                            name:
                              description: Its name, the start of its name, or "*" for all.
                              maxLength: 249
                              minLength: 1
                              nullable: true
                              type: string
                            patternType:
                              description: "Whether `name` is the whole name or its start. Default: literal."
                              enum:
                              - literal
                              - prefix
                              - null
                              nullable: true
                              type: string
                            type:
                              description: The kind of resource.
                              enum:
                              - topic
                              - group
                              - cluster
                              - transactionalId
                              type: string
                          required:
                          - type
                          type: object
                          x-kubernetes-validations:
                          - message: >-
                              a topic, group or transactionalId needs a name; the cluster takes no name and
                              no patternType
                            rule: "self.type == 'cluster' ? !has(self.name) && !has(self.patternType) : has(self.name)"
                        type:
                          description: "Default: allow. A deny outranks every allow."
                          enum:
                          - deny
                          - allow
                          - null
                          nullable: true
                          type: string
                      required:
                      - operations
                      - resource
                      type: object
                    maxItems: 500
                    nullable: true
                    type: array
                  streams:
                    description: >-
                      Kafka Streams applications. Each gets its consumer group, transactions and
                      internal topics.
                    items:
                      description: A Kafka Streams application.
                      properties:
                        applicationId:
                          description: >-
                            Its application.id. It may create and use every topic whose name starts with
                            this and a hyphen.
                          maxLength: 200
                          pattern: ^[a-zA-Z0-9._-]+$
                          type: string
                      required:
                      - applicationId
                      type: object
                    maxItems: 100
                    nullable: true
                    type: array
                type: object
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
              deletionPolicy:
                description: |-
                  What deleting this resource does. Delete, the default, ends the access and deletes the Secret. Retain keeps the
                  ACLs, quotas, password and Secret, and is not open to tenants.
                enum:
                - Retain
                - Delete
                - null
                nullable: true
                type: string
              listener:
                description: "The listener that the Secret points to. Default: the first with this kind of authentication."
                maxLength: 63
                minLength: 1
                nullable: true
                type: string
              quotas:
                description: >-
                  Limits on the user's clients together, on each broker. Any other quota of the
                  user is removed.
                nullable: true
                properties:
                  consumerByteRate:
                    description: Bytes a second that it may fetch.
                    format: int64
                    minimum: 1.0
                    nullable: true
                    type: integer
                  controllerMutationRate:
                    description: Partitions a second that it may create or delete.
                    exclusiveMinimum: true
                    format: double
                    minimum: 0.0
                    nullable: true
                    type: number
                  producerByteRate:
                    description: Bytes a second that it may send.
                    format: int64
                    minimum: 1.0
                    nullable: true
                    type: integer
                  requestPercentage:
                    description: Its share of the broker's request threads' time, where 100 is one thread.
                    exclusiveMinimum: true
                    format: double
                    minimum: 0.0
                    nullable: true
                    type: number
                type: object
              secretName:
                description: "The name of the Secret to write. Default: the user's name."
                maxLength: 253
                nullable: true
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                type: string
              suspend:
                description: |-
                  Stops the operator from changing the user's Secret, password, quotas and ACLs. Deleting the user still ends
                  its access, and a tenant's user still loses what it is no longer granted.
                nullable: true
                type: boolean
            required:
            - clusterRef
            type: object
          status:
            default:
              observedGeneration: -1
            description: What Kafka last confirmed.
            nullable: true
            properties:
              binding:
                description: The Secret that holds all that a client needs.
                nullable: true
                properties:
                  name:
                    description: The Secret's name, in the user's namespace.
                    type: string
                required:
                - name
                type: object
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
              observedGeneration:
                description: The generation of the spec that this status is about.
                format: int64
                type: integer
              passwordVersion:
                description: >-
                  The resourceVersion of that Secret when Kafka was given its password. Kafka
                  cannot be asked which it has.
                nullable: true
                type: string
              principal:
                description: The Kafka principal that this resource owns.
                nullable: true
                type: string
            required:
            - observedGeneration
            type: object
        required:
        - spec
        title: KafkaUser
        type: object
        x-kubernetes-validations:
        - message: >-
            metadata.name is longer than the 64 characters that a certificate's common name
            holds; shorten it
          rule: self.spec.authentication.type != 'tls' || size(self.metadata.name) <= 64
    selectableFields:
    - jsonPath: .spec.clusterRef.name
    served: true
    storage: true
    subresources:
      status: {}
