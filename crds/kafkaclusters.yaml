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
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=='Ready')].status
      name: Ready
      type: string
    - jsonPath: .status.brokers
      name: Brokers
      type: integer
    - jsonPath: .status.version
      name: Version
      type: string
    - jsonPath: .status.partitions.used
      name: Partitions
      type: integer
    - jsonPath: .status.partitions.limit
      name: Limit
      type: integer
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
        description: "A Kafka cluster: its brokers, controllers, certificates and limit on partitions."
        properties:
          spec:
            description: >-
              The cluster that is wanted. Only brokers.storage.size is required, or else
              external.
            properties:
              authorization:
                description: Who may do what.
                nullable: true
                properties:
                  superUsers:
                    description: |-
                      Principals that may do everything: "CN=admin" for the certificate of the KafkaUser admin, and "admin" for its
                      password. A change restarts the nodes one at a time.
                    items:
                      maxLength: 300
                      minLength: 1
                      pattern: ^[^;\s]([^;\n]*[^;\s])?$
                      type: string
                    maxItems: 100
                    nullable: true
                    type: array
                  type:
                    description: |-
                      simple, the default, allows only what ACLs allow. none lets every client do all but alter the cluster.
                      Switching restarts nothing.
                    enum:
                    - simple
                    - none
                    - null
                    nullable: true
                    type: string
                type: object
              brokers:
                description: The brokers.
                nullable: true
                properties:
                  config:
                    additionalProperties:
                      nullable: true
                      x-kubernetes-preserve-unknown-fields: true
                    description: Kafka's settings for the brokers alone, over spec.config.
                    maxProperties: 300
                    nullable: true
                    type: object
                  jvmOptions:
                    description: >-
                      Arguments for Java, one to an item. They come after the operator's, so -Xmx
                      here sets the heap.
                    items:
                      maxLength: 4096
                      pattern: ^-
                      type: string
                    maxItems: 100
                    nullable: true
                    type: array
                  pod:
                    description: Additions to each pod. A change restarts the group's nodes one at a time.
                    nullable: true
                    properties:
                      affinity:
                        description: As in a Pod.
                        nullable: true
                        properties:
                          nodeAffinity:
                            description: As in a Pod.
                            nullable: true
                            properties:
                              preferredDuringSchedulingIgnoredDuringExecution:
                                description: As in a Pod.
                                items:
                                  description: As in a Pod.
                                  properties:
                                    preference:
                                      description: As in a Pod.
                                      properties:
                                        matchExpressions:
                                          description: As in a Pod.
                                          items:
                                            description: As in a Pod.
                                            properties:
                                              key:
                                                description: As in a Pod.
                                                type: string
                                              operator:
                                                description: As in a Pod.
                                                type: string
                                              values:
                                                description: As in a Pod.
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          nullable: true
                                          type: array
                                        matchFields:
                                          description: As in a Pod.
                                          items:
                                            description: As in a Pod.
                                            properties:
                                              key:
                                                description: As in a Pod.
                                                type: string
                                              operator:
                                                description: As in a Pod.
                                                type: string
                                              values:
                                                description: As in a Pod.
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          nullable: true
                                          type: array
                                      type: object
                                    weight:
                                      description: As in a Pod.
                                      format: int32
                                      maximum: 2147483647.0
                                      minimum: -2147483648.0
                                      type: integer
                                  required:
                                  - preference
                                  - weight
                                  type: object
                                nullable: true
                                type: array
                              requiredDuringSchedulingIgnoredDuringExecution:
                                description: As in a Pod.
                                nullable: true
                                properties:
                                  nodeSelectorTerms:
                                    description: As in a Pod.
                                    items:
                                      description: As in a Pod.
                                      properties:
                                        matchExpressions:
                                          description: As in a Pod.
                                          items:
                                            description: As in a Pod.
                                            properties:
                                              key:
                                                description: As in a Pod.
                                                type: string
                                              operator:
                                                description: As in a Pod.
                                                type: string
                                              values:
                                                description: As in a Pod.
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          nullable: true
                                          type: array
                                        matchFields:
                                          description: As in a Pod.
                                          items:
                                            description: As in a Pod.
                                            properties:
                                              key:
                                                description: As in a Pod.
                                                type: string
                                              operator:
                                                description: As in a Pod.
                                                type: string
                                              values:
                                                description: As in a Pod.
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          nullable: true
                                          type: array
                                      type: object
                                    type: array
                                required:
                                - nodeSelectorTerms
                                type: object
                            type: object
                          podAffinity:
                            description: As in a Pod.
                            nullable: true
                            properties:
                              preferredDuringSchedulingIgnoredDuringExecution:
                                description: As in a Pod.
                                items:
                                  description: As in a Pod.
                                  properties:
                                    podAffinityTerm:
                                      description: As in a Pod.
                                      properties:
                                        labelSelector:
                                          description: As in a Pod.
                                          nullable: true
                                          properties:
                                            matchExpressions:
                                              description: As in a Pod.
                                              items:
                                                description: As in a Pod.
                                                properties:
                                                  key:
                                                    description: As in a Pod.
                                                    type: string
                                                  operator:
                                                    description: As in a Pod.
                                                    type: string
                                                  values:
                                                    description: As in a Pod.
                                                    items:
                                                      type: string
                                                    nullable: true
                                                    type: array
                                                required:
                                                - key
                                                - operator
                                                type: object
                                              nullable: true
                                              type: array
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              description: As in a Pod.
                                              nullable: true
                                              type: object
                                          type: object
                                        matchLabelKeys:
                                          description: As in a Pod.
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                        mismatchLabelKeys:
                                          description: As in a Pod.
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                        namespaceSelector:
                                          description: As in a Pod.
                                          nullable: true
                                          properties:
                                            matchExpressions:
                                              description: As in a Pod.
                                              items:
                                                description: As in a Pod.
                                                properties:
                                                  key:
                                                    description: As in a Pod.
                                                    type: string
                                                  operator:
                                                    description: As in a Pod.
                                                    type: string
                                                  values:
                                                    description: As in a Pod.
                                                    items:
                                                      type: string
                                                    nullable: true
                                                    type: array
                                                required:
                                                - key
                                                - operator
                                                type: object
                                              nullable: true
                                              type: array
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              description: As in a Pod.
                                              nullable: true
                                              type: object
                                          type: object
                                        namespaces:
                                          description: As in a Pod.
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                        topologyKey:
                                          description: As in a Pod.
                                          type: string
                                      required:
                                      - topologyKey
                                      type: object
                                    weight:
                                      description: As in a Pod.
                                      format: int32
                                      maximum: 2147483647.0
                                      minimum: -2147483648.0
                                      type: integer
                                  required:
                                  - podAffinityTerm
                                  - weight
                                  type: object
                                nullable: true
                                type: array
                              requiredDuringSchedulingIgnoredDuringExecution:
                                description: As in a Pod.
                                items:
                                  description: As in a Pod.
                                  properties:
                                    labelSelector:
                                      description: As in a Pod.
                                      nullable: true
                                      properties:
                                        matchExpressions:
                                          description: As in a Pod.
                                          items:
                                            description: As in a Pod.
                                            properties:
                                              key:
                                                description: As in a Pod.
                                                type: string
                                              operator:
                                                description: As in a Pod.
                                                type: string
                                              values:
                                                description: As in a Pod.
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          nullable: true
                                          type: array
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          description: As in a Pod.
                                          nullable: true
                                          type: object
                                      type: object
                                    matchLabelKeys:
                                      description: As in a Pod.
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                    mismatchLabelKeys:
                                      description: As in a Pod.
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                    namespaceSelector:
                                      description: As in a Pod.
                                      nullable: true
                                      properties:
                                        matchExpressions:
                                          description: As in a Pod.
                                          items:
                                            description: As in a Pod.
                                            properties:
                                              key:
                                                description: As in a Pod.
                                                type: string
                                              operator:
                                                description: As in a Pod.
                                                type: string
                                              values:
                                                description: As in a Pod.
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          nullable: true
                                          type: array
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          description: As in a Pod.
                                          nullable: true
                                          type: object
                                      type: object
                                    namespaces:
                                      description: As in a Pod.
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                    topologyKey:
                                      description: As in a Pod.
                                      type: string
                                  required:
                                  - topologyKey
                                  type: object
                                nullable: true
                                type: array
                            type: object
                          podAntiAffinity:
                            description: As in a Pod.
                            nullable: true
                            properties:
                              preferredDuringSchedulingIgnoredDuringExecution:
                                description: As in a Pod.
                                items:
                                  description: As in a Pod.
                                  properties:
                                    podAffinityTerm:
                                      description: As in a Pod.
                                      properties:
                                        labelSelector:
                                          description: As in a Pod.
                                          nullable: true
                                          properties:
                                            matchExpressions:
                                              description: As in a Pod.
                                              items:
                                                description: As in a Pod.
                                                properties:
                                                  key:
                                                    description: As in a Pod.
                                                    type: string
                                                  operator:
                                                    description: As in a Pod.
                                                    type: string
                                                  values:
                                                    description: As in a Pod.
                                                    items:
                                                      type: string
                                                    nullable: true
                                                    type: array
                                                required:
                                                - key
                                                - operator
                                                type: object
                                              nullable: true
                                              type: array
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              description: As in a Pod.
                                              nullable: true
                                              type: object
                                          type: object
                                        matchLabelKeys:
                                          description: As in a Pod.
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                        mismatchLabelKeys:
                                          description: As in a Pod.
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                        namespaceSelector:
                                          description: As in a Pod.
                                          nullable: true
                                          properties:
                                            matchExpressions:
                                              description: As in a Pod.
                                              items:
                                                description: As in a Pod.
                                                properties:
                                                  key:
                                                    description: As in a Pod.
                                                    type: string
                                                  operator:
                                                    description: As in a Pod.
                                                    type: string
                                                  values:
                                                    description: As in a Pod.
                                                    items:
                                                      type: string
                                                    nullable: true
                                                    type: array
                                                required:
                                                - key
                                                - operator
                                                type: object
                                              nullable: true
                                              type: array
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              description: As in a Pod.
                                              nullable: true
                                              type: object
                                          type: object
                                        namespaces:
                                          description: As in a Pod.
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                        topologyKey:
                                          description: As in a Pod.
                                          type: string
                                      required:
                                      - topologyKey
                                      type: object
                                    weight:
                                      description: As in a Pod.
                                      format: int32
                                      maximum: 2147483647.0
                                      minimum: -2147483648.0
                                      type: integer
                                  required:
                                  - podAffinityTerm
                                  - weight
                                  type: object
                                nullable: true
                                type: array
                              requiredDuringSchedulingIgnoredDuringExecution:
                                description: As in a Pod.
                                items:
                                  description: As in a Pod.
                                  properties:
                                    labelSelector:
                                      description: As in a Pod.
                                      nullable: true
                                      properties:
                                        matchExpressions:
                                          description: As in a Pod.
                                          items:
                                            description: As in a Pod.
                                            properties:
                                              key:
                                                description: As in a Pod.
                                                type: string
                                              operator:
                                                description: As in a Pod.
                                                type: string
                                              values:
                                                description: As in a Pod.
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          nullable: true
                                          type: array
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          description: As in a Pod.
                                          nullable: true
                                          type: object
                                      type: object
                                    matchLabelKeys:
                                      description: As in a Pod.
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                    mismatchLabelKeys:
                                      description: As in a Pod.
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                    namespaceSelector:
                                      description: As in a Pod.
                                      nullable: true
                                      properties:
                                        matchExpressions:
                                          description: As in a Pod.
                                          items:
                                            description: As in a Pod.
                                            properties:
                                              key:
                                                description: As in a Pod.
                                                type: string
                                              operator:
                                                description: As in a Pod.
                                                type: string
                                              values:
                                                description: As in a Pod.
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          nullable: true
                                          type: array
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          description: As in a Pod.
                                          nullable: true
                                          type: object
                                      type: object
                                    namespaces:
                                      description: As in a Pod.
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                    topologyKey:
                                      description: As in a Pod.
                                      type: string
                                  required:
                                  - topologyKey
                                  type: object
                                nullable: true
                                type: array
                            type: object
                        type: object
                      annotations:
                        additionalProperties:
                          type: string
                        description: Annotations for each pod.
                        nullable: true
                        type: object
                      env:
                        description: More environment variables for Kafka's container.
                        items:
                          description: As in a Pod.
                          properties:
                            name:
                              description: As in a Pod.
                              type: string
                            value:
                              description: As in a Pod.
                              nullable: true
                              type: string
                            valueFrom:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                configMapKeyRef:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    key:
                                      description: As in a Pod.
                                      type: string
                                    name:
                                      description: As in a Pod.
                                      type: string
                                    optional:
                                      description: As in a Pod.
                                      nullable: true
                                      type: boolean
                                  required:
                                  - key
                                  - name
                                  type: object
                                fieldRef:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    apiVersion:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                    fieldPath:
                                      description: As in a Pod.
                                      type: string
                                  required:
                                  - fieldPath
                                  type: object
                                resourceFieldRef:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    containerName:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                    divisor:
                                      description: As in a Pod.
                                      nullable: true
                                      x-kubernetes-int-or-string: true
                                    resource:
                                      description: As in a Pod.
                                      type: string
                                  required:
                                  - resource
                                  type: object
                                secretKeyRef:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    key:
                                      description: As in a Pod.
                                      type: string
                                    name:
                                      description: As in a Pod.
                                      type: string
                                    optional:
                                      description: As in a Pod.
                                      nullable: true
                                      type: boolean
                                  required:
                                  - key
                                  - name
                                  type: object
                              type: object
                          required:
                          - name
                          type: object
                        nullable: true
                        type: array
                      imagePullSecrets:
                        description: As in a Pod.
                        items:
                          description: As in a Pod.
                          properties:
                            name:
                              description: As in a Pod.
                              type: string
                          required:
                          - name
                          type: object
                        nullable: true
                        type: array
                      initContainers:
                        description: >-
                          Containers that run before Kafka. One with no securityContext gets that of
                          Kafka's container.
                        items:
                          description: As in a Pod.
                          properties:
                            args:
                              description: As in a Pod.
                              items:
                                type: string
                              nullable: true
                              type: array
                            command:
                              description: As in a Pod.
                              items:
                                type: string
                              nullable: true
                              type: array
                            env:
                              description: As in a Pod.
                              items:
                                description: As in a Pod.
                                properties:
                                  name:
                                    description: As in a Pod.
                                    type: string
                                  value:
                                    description: As in a Pod.
                                    nullable: true
                                    type: string
                                  valueFrom:
                                    description: As in a Pod.
                                    nullable: true
                                    properties:
                                      configMapKeyRef:
                                        description: As in a Pod.
                                        nullable: true
                                        properties:
                                          key:
                                            description: As in a Pod.
                                            type: string
                                          name:
                                            description: As in a Pod.
                                            type: string
                                          optional:
                                            description: As in a Pod.
                                            nullable: true
                                            type: boolean
                                        required:
                                        - key
                                        - name
                                        type: object
                                      fieldRef:
                                        description: As in a Pod.
                                        nullable: true
                                        properties:
                                          apiVersion:
                                            description: As in a Pod.
                                            nullable: true
                                            type: string
                                          fieldPath:
                                            description: As in a Pod.
                                            type: string
                                        required:
                                        - fieldPath
                                        type: object
                                      resourceFieldRef:
                                        description: As in a Pod.
                                        nullable: true
                                        properties:
                                          containerName:
                                            description: As in a Pod.
                                            nullable: true
                                            type: string
                                          divisor:
                                            description: As in a Pod.
                                            nullable: true
                                            x-kubernetes-int-or-string: true
                                          resource:
                                            description: As in a Pod.
                                            type: string
                                        required:
                                        - resource
                                        type: object
                                      secretKeyRef:
                                        description: As in a Pod.
                                        nullable: true
                                        properties:
                                          key:
                                            description: As in a Pod.
                                            type: string
                                          name:
                                            description: As in a Pod.
                                            type: string
                                          optional:
                                            description: As in a Pod.
                                            nullable: true
                                            type: boolean
                                        required:
                                        - key
                                        - name
                                        type: object
                                    type: object
                                required:
                                - name
                                type: object
                              nullable: true
                              type: array
                            envFrom:
                              description: As in a Pod.
                              items:
                                description: As in a Pod.
                                properties:
                                  configMapRef:
                                    description: As in a Pod.
                                    nullable: true
                                    properties:
                                      name:
                                        description: As in a Pod.
                                        type: string
                                      optional:
                                        description: As in a Pod.
                                        nullable: true
                                        type: boolean
                                    required:
                                    - name
                                    type: object
                                  prefix:
                                    description: As in a Pod.
                                    nullable: true
                                    type: string
                                  secretRef:
                                    description: As in a Pod.
                                    nullable: true
                                    properties:
                                      name:
                                        description: As in a Pod.
                                        type: string
                                      optional:
                                        description: As in a Pod.
                                        nullable: true
                                        type: boolean
                                    required:
                                    - name
                                    type: object
                                type: object
                              nullable: true
                              type: array
                            image:
                              description: As in a Pod.
                              nullable: true
                              type: string
                            imagePullPolicy:
                              description: As in a Pod.
                              nullable: true
                              type: string
                            lifecycle:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                postStart:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    exec:
                                      description: As in a Pod.
                                      nullable: true
                                      properties:
                                        command:
                                          description: As in a Pod.
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                      type: object
                                    httpGet:
                                      description: As in a Pod.
                                      nullable: true
                                      properties:
                                        host:
                                          description: As in a Pod.
                                          nullable: true
                                          type: string
                                        httpHeaders:
                                          description: As in a Pod.
                                          items:
                                            description: As in a Pod.
                                            properties:
                                              name:
                                                description: As in a Pod.
                                                type: string
                                              value:
                                                description: As in a Pod.
                                                type: string
                                            required:
                                            - name
                                            - value
                                            type: object
                                          nullable: true
                                          type: array
                                        path:
                                          description: As in a Pod.
                                          nullable: true
                                          type: string
                                        port:
                                          description: As in a Pod.
                                          maximum: 65535.0
                                          minimum: 1.0
                                          x-kubernetes-int-or-string: true
                                        scheme:
                                          description: As in a Pod.
                                          nullable: true
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    sleep:
                                      description: As in a Pod.
                                      nullable: true
                                      properties:
                                        seconds:
                                          description: As in a Pod.
                                          format: int64
                                          type: integer
                                      required:
                                      - seconds
                                      type: object
                                    tcpSocket:
                                      description: As in a Pod.
                                      nullable: true
                                      properties:
                                        host:
                                          description: As in a Pod.
                                          nullable: true
                                          type: string
                                        port:
                                          description: As in a Pod.
                                          maximum: 65535.0
                                          minimum: 1.0
                                          x-kubernetes-int-or-string: true
                                      required:
                                      - port
                                      type: object
                                  type: object
                                preStop:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    exec:
                                      description: As in a Pod.
                                      nullable: true
                                      properties:
                                        command:
                                          description: As in a Pod.
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                      type: object
                                    httpGet:
                                      description: As in a Pod.
                                      nullable: true
                                      properties:
                                        host:
                                          description: As in a Pod.
                                          nullable: true
                                          type: string
                                        httpHeaders:
                                          description: As in a Pod.
                                          items:
                                            description: As in a Pod.
                                            properties:
                                              name:
                                                description: As in a Pod.
                                                type: string
                                              value:
                                                description: As in a Pod.
                                                type: string
                                            required:
                                            - name
                                            - value
                                            type: object
                                          nullable: true
                                          type: array
                                        path:
                                          description: As in a Pod.
                                          nullable: true
                                          type: string
                                        port:
                                          description: As in a Pod.
                                          maximum: 65535.0
                                          minimum: 1.0
                                          x-kubernetes-int-or-string: true
                                        scheme:
                                          description: As in a Pod.
                                          nullable: true
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    sleep:
                                      description: As in a Pod.
                                      nullable: true
                                      properties:
                                        seconds:
                                          description: As in a Pod.
                                          format: int64
                                          type: integer
                                      required:
                                      - seconds
                                      type: object
                                    tcpSocket:
                                      description: As in a Pod.
                                      nullable: true
                                      properties:
                                        host:
                                          description: As in a Pod.
                                          nullable: true
                                          type: string
                                        port:
                                          description: As in a Pod.
                                          maximum: 65535.0
                                          minimum: 1.0
                                          x-kubernetes-int-or-string: true
                                      required:
                                      - port
                                      type: object
                                  type: object
                                stopSignal:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                              type: object
                            livenessProbe:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                exec:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    command:
                                      description: As in a Pod.
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                  type: object
                                failureThreshold:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                                grpc:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    port:
                                      description: As in a Pod.
                                      format: int32
                                      maximum: 2147483647.0
                                      minimum: -2147483648.0
                                      type: integer
                                    service:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                  required:
                                  - port
                                  type: object
                                httpGet:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    host:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                    httpHeaders:
                                      description: As in a Pod.
                                      items:
                                        description: As in a Pod.
                                        properties:
                                          name:
                                            description: As in a Pod.
                                            type: string
                                          value:
                                            description: As in a Pod.
                                            type: string
                                        required:
                                        - name
                                        - value
                                        type: object
                                      nullable: true
                                      type: array
                                    path:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                    port:
                                      description: As in a Pod.
                                      maximum: 65535.0
                                      minimum: 1.0
                                      x-kubernetes-int-or-string: true
                                    scheme:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                  required:
                                  - port
                                  type: object
                                initialDelaySeconds:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                                periodSeconds:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                                successThreshold:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                                tcpSocket:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    host:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                    port:
                                      description: As in a Pod.
                                      maximum: 65535.0
                                      minimum: 1.0
                                      x-kubernetes-int-or-string: true
                                  required:
                                  - port
                                  type: object
                                terminationGracePeriodSeconds:
                                  description: As in a Pod.
                                  format: int64
                                  nullable: true
                                  type: integer
                                timeoutSeconds:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                              type: object
                            name:
                              description: As in a Pod.
                              type: string
                            ports:
                              description: As in a Pod.
                              items:
                                description: As in a Pod.
                                properties:
                                  containerPort:
                                    description: As in a Pod.
                                    format: int32
                                    maximum: 2147483647.0
                                    minimum: -2147483648.0
                                    type: integer
                                  hostIP:
                                    description: As in a Pod.
                                    nullable: true
                                    type: string
                                  hostPort:
                                    description: As in a Pod.
                                    format: int32
                                    maximum: 2147483647.0
                                    minimum: -2147483648.0
                                    nullable: true
                                    type: integer
                                  name:
                                    description: As in a Pod.
                                    nullable: true
                                    type: string
                                  protocol:
                                    description: As in a Pod.
                                    nullable: true
                                    type: string
                                required:
                                - containerPort
                                type: object
                              nullable: true
                              type: array
                            readinessProbe:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                exec:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    command:
                                      description: As in a Pod.
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                  type: object
                                failureThreshold:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                                grpc:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    port:
                                      description: As in a Pod.
                                      format: int32
                                      maximum: 2147483647.0
                                      minimum: -2147483648.0
                                      type: integer
                                    service:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                  required:
                                  - port
                                  type: object
                                httpGet:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    host:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                    httpHeaders:
                                      description: As in a Pod.
                                      items:
                                        description: As in a Pod.
                                        properties:
                                          name:
                                            description: As in a Pod.
                                            type: string
                                          value:
                                            description: As in a Pod.
                                            type: string
                                        required:
                                        - name
                                        - value
                                        type: object
                                      nullable: true
                                      type: array
                                    path:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                    port:
                                      description: As in a Pod.
                                      maximum: 65535.0
                                      minimum: 1.0
                                      x-kubernetes-int-or-string: true
                                    scheme:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                  required:
                                  - port
                                  type: object
                                initialDelaySeconds:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                                periodSeconds:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                                successThreshold:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                                tcpSocket:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    host:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                    port:
                                      description: As in a Pod.
                                      maximum: 65535.0
                                      minimum: 1.0
                                      x-kubernetes-int-or-string: true
                                  required:
                                  - port
                                  type: object
                                terminationGracePeriodSeconds:
                                  description: As in a Pod.
                                  format: int64
                                  nullable: true
                                  type: integer
                                timeoutSeconds:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                              type: object
                            resizePolicy:
                              description: As in a Pod.
                              items:
                                description: As in a Pod.
                                properties:
                                  resourceName:
                                    description: As in a Pod.
                                    type: string
                                  restartPolicy:
                                    description: As in a Pod.
                                    type: string
                                required:
                                - resourceName
                                - restartPolicy
                                type: object
                              nullable: true
                              type: array
                            resources:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                claims:
                                  description: As in a Pod.
                                  items:
                                    description: As in a Pod.
                                    properties:
                                      name:
                                        description: As in a Pod.
                                        type: string
                                      request:
                                        description: As in a Pod.
                                        nullable: true
                                        type: string
                                    required:
                                    - name
                                    type: object
                                  nullable: true
                                  type: array
                                limits:
                                  additionalProperties:
                                    description: As in a Pod.
                                    x-kubernetes-int-or-string: true
                                  description: As in a Pod.
                                  nullable: true
                                  type: object
                                requests:
                                  additionalProperties:
                                    description: As in a Pod.
                                    x-kubernetes-int-or-string: true
                                  description: As in a Pod.
                                  nullable: true
                                  type: object
                              type: object
                            restartPolicy:
                              description: As in a Pod.
                              nullable: true
                              type: string
                            securityContext:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                allowPrivilegeEscalation:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                appArmorProfile:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    localhostProfile:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                    type:
                                      description: As in a Pod.
                                      type: string
                                  required:
                                  - type
                                  type: object
                                capabilities:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    add:
                                      description: As in a Pod.
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                    drop:
                                      description: As in a Pod.
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                  type: object
                                privileged:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                procMount:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                readOnlyRootFilesystem:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                runAsGroup:
                                  description: As in a Pod.
                                  format: int64
                                  nullable: true
                                  type: integer
                                runAsNonRoot:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                runAsUser:
                                  description: As in a Pod.
                                  format: int64
                                  nullable: true
                                  type: integer
                                seLinuxOptions:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    level:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                    role:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                    type:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                    user:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                  type: object
                                seccompProfile:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    localhostProfile:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                    type:
                                      description: As in a Pod.
                                      type: string
                                  required:
                                  - type
                                  type: object
                                windowsOptions:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    gmsaCredentialSpec:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                    gmsaCredentialSpecName:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                    hostProcess:
                                      description: As in a Pod.
                                      nullable: true
                                      type: boolean
                                    runAsUserName:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                  type: object
                              type: object
                            startupProbe:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                exec:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    command:
                                      description: As in a Pod.
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                  type: object
                                failureThreshold:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                                grpc:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    port:
                                      description: As in a Pod.
                                      format: int32
                                      maximum: 2147483647.0
                                      minimum: -2147483648.0
                                      type: integer
                                    service:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                  required:
                                  - port
                                  type: object
                                httpGet:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    host:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                    httpHeaders:
                                      description: As in a Pod.
                                      items:
                                        description: As in a Pod.
                                        properties:
                                          name:
                                            description: As in a Pod.
                                            type: string
                                          value:
                                            description: As in a Pod.
                                            type: string
                                        required:
                                        - name
                                        - value
                                        type: object
                                      nullable: true
                                      type: array
                                    path:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                    port:
                                      description: As in a Pod.
                                      maximum: 65535.0
                                      minimum: 1.0
                                      x-kubernetes-int-or-string: true
                                    scheme:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                  required:
                                  - port
                                  type: object
                                initialDelaySeconds:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                                periodSeconds:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                                successThreshold:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                                tcpSocket:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    host:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                    port:
                                      description: As in a Pod.
                                      maximum: 65535.0
                                      minimum: 1.0
                                      x-kubernetes-int-or-string: true
                                  required:
                                  - port
                                  type: object
                                terminationGracePeriodSeconds:
                                  description: As in a Pod.
                                  format: int64
                                  nullable: true
                                  type: integer
                                timeoutSeconds:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                              type: object
                            stdin:
                              description: As in a Pod.
                              nullable: true
                              type: boolean
                            stdinOnce:
                              description: As in a Pod.
                              nullable: true
                              type: boolean
                            terminationMessagePath:
                              description: As in a Pod.
                              nullable: true
                              type: string
                            terminationMessagePolicy:
                              description: As in a Pod.
                              nullable: true
                              type: string
                            tty:
                              description: As in a Pod.
                              nullable: true
                              type: boolean
                            volumeDevices:
                              description: As in a Pod.
                              items:
                                description: As in a Pod.
                                properties:
                                  devicePath:
                                    description: As in a Pod.
                                    type: string
                                  name:
                                    description: As in a Pod.
                                    type: string
                                required:
                                - devicePath
                                - name
                                type: object
                              nullable: true
                              type: array
                            volumeMounts:
                              description: As in a Pod.
                              items:
                                description: As in a Pod.
                                properties:
                                  mountPath:
                                    description: As in a Pod.
                                    type: string
                                  mountPropagation:
                                    description: As in a Pod.
                                    nullable: true
                                    type: string
                                  name:
                                    description: As in a Pod.
                                    type: string
                                  readOnly:
                                    description: As in a Pod.
                                    nullable: true
                                    type: boolean
                                  recursiveReadOnly:
                                    description: As in a Pod.
                                    nullable: true
                                    type: string
                                  subPath:
                                    description: As in a Pod.
                                    nullable: true
                                    type: string
                                  subPathExpr:
                                    description: As in a Pod.
                                    nullable: true
                                    type: string
                                required:
                                - mountPath
                                - name
                                type: object
                              nullable: true
                              type: array
                            workingDir:
                              description: As in a Pod.
                              nullable: true
                              type: string
                          required:
                          - name
                          type: object
                        nullable: true
                        type: array
                      labels:
                        additionalProperties:
                          type: string
                        description: Labels for each pod.
                        nullable: true
                        type: object
                      nodeSelector:
                        additionalProperties:
                          type: string
                        description: As in a Pod.
                        nullable: true
                        type: object
                      priorityClassName:
                        description: As in a Pod.
                        nullable: true
                        type: string
                      securityContext:
                        description: |-
                          As in a Pod, over defaults that meet Pod Security restricted, with user and fsGroup 1000. An empty object
                          leaves the ids to the platform.
                        nullable: true
                        properties:
                          appArmorProfile:
                            description: As in a Pod.
                            nullable: true
                            properties:
                              localhostProfile:
                                description: As in a Pod.
                                nullable: true
                                type: string
                              type:
                                description: As in a Pod.
                                type: string
                            required:
                            - type
                            type: object
                          fsGroup:
                            description: As in a Pod.
                            format: int64
                            nullable: true
                            type: integer
                          fsGroupChangePolicy:
                            description: As in a Pod.
                            nullable: true
                            type: string
                          runAsGroup:
                            description: As in a Pod.
                            format: int64
                            nullable: true
                            type: integer
                          runAsNonRoot:
                            description: As in a Pod.
                            nullable: true
                            type: boolean
                          runAsUser:
                            description: As in a Pod.
                            format: int64
                            nullable: true
                            type: integer
                          seLinuxChangePolicy:
                            description: As in a Pod.
                            nullable: true
                            type: string
                          seLinuxOptions:
                            description: As in a Pod.
                            nullable: true
                            properties:
                              level:
                                description: As in a Pod.
                                nullable: true
                                type: string
                              role:
                                description: As in a Pod.
                                nullable: true
                                type: string
                              type:
                                description: As in a Pod.
                                nullable: true
                                type: string
                              user:
                                description: As in a Pod.
                                nullable: true
                                type: string
                            type: object
                          seccompProfile:
                            description: As in a Pod.
                            nullable: true
                            properties:
                              localhostProfile:
                                description: As in a Pod.
                                nullable: true
                                type: string
                              type:
                                description: As in a Pod.
                                type: string
                            required:
                            - type
                            type: object
                          supplementalGroups:
                            description: As in a Pod.
                            items:
                              format: int64
                              type: integer
                            nullable: true
                            type: array
                          supplementalGroupsPolicy:
                            description: As in a Pod.
                            nullable: true
                            type: string
                          sysctls:
                            description: As in a Pod.
                            items:
                              description: As in a Pod.
                              properties:
                                name:
                                  description: As in a Pod.
                                  type: string
                                value:
                                  description: As in a Pod.
                                  type: string
                              required:
                              - name
                              - value
                              type: object
                            nullable: true
                            type: array
                          windowsOptions:
                            description: As in a Pod.
                            nullable: true
                            properties:
                              gmsaCredentialSpec:
                                description: As in a Pod.
                                nullable: true
                                type: string
                              gmsaCredentialSpecName:
                                description: As in a Pod.
                                nullable: true
                                type: string
                              hostProcess:
                                description: As in a Pod.
                                nullable: true
                                type: boolean
                              runAsUserName:
                                description: As in a Pod.
                                nullable: true
                                type: string
                            type: object
                        type: object
                      terminationGracePeriodSeconds:
                        description: |-
                          How long Kafka may take to stop before it is killed. The default is 30. A broker that is killed recovers its
                          logs at the next start, so give large ones more.
                        format: int64
                        maximum: 86400.0
                        minimum: 1.0
                        nullable: true
                        type: integer
                      tolerations:
                        description: As in a Pod.
                        items:
                          description: As in a Pod.
                          properties:
                            effect:
                              description: As in a Pod.
                              nullable: true
                              type: string
                            key:
                              description: As in a Pod.
                              nullable: true
                              type: string
                            operator:
                              description: As in a Pod.
                              nullable: true
                              type: string
                            tolerationSeconds:
                              description: As in a Pod.
                              format: int64
                              nullable: true
                              type: integer
                            value:
                              description: As in a Pod.
                              nullable: true
                              type: string
                          type: object
                        nullable: true
                        type: array
                      topologySpreadConstraints:
                        description: >-
                          As in a Pod. It replaces the default, which spreads the group over nodes and
                          zones where that is possible.
                        items:
                          description: As in a Pod.
                          properties:
                            labelSelector:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                matchExpressions:
                                  description: As in a Pod.
                                  items:
                                    description: As in a Pod.
                                    properties:
                                      key:
                                        description: As in a Pod.
                                        type: string
                                      operator:
                                        description: As in a Pod.
                                        type: string
                                      values:
                                        description: As in a Pod.
                                        items:
                                          type: string
                                        nullable: true
                                        type: array
                                    required:
                                    - key
                                    - operator
                                    type: object
                                  nullable: true
                                  type: array
                                matchLabels:
                                  additionalProperties:
                                    type: string
                                  description: As in a Pod.
                                  nullable: true
                                  type: object
                              type: object
                            matchLabelKeys:
                              description: As in a Pod.
                              items:
                                type: string
                              nullable: true
                              type: array
                            maxSkew:
                              description: As in a Pod.
                              format: int32
                              maximum: 2147483647.0
                              minimum: -2147483648.0
                              type: integer
                            minDomains:
                              description: As in a Pod.
                              format: int32
                              maximum: 2147483647.0
                              minimum: -2147483648.0
                              nullable: true
                              type: integer
                            nodeAffinityPolicy:
                              description: As in a Pod.
                              nullable: true
                              type: string
                            nodeTaintsPolicy:
                              description: As in a Pod.
                              nullable: true
                              type: string
                            topologyKey:
                              description: As in a Pod.
                              type: string
                            whenUnsatisfiable:
                              description: As in a Pod.
                              type: string
                          required:
                          - maxSkew
                          - topologyKey
                          - whenUnsatisfiable
                          type: object
                        nullable: true
                        type: array
                      volumeMounts:
                        description: More mounts for Kafka's container.
                        items:
                          description: As in a Pod.
                          properties:
                            mountPath:
                              description: As in a Pod.
                              type: string
                            mountPropagation:
                              description: As in a Pod.
                              nullable: true
                              type: string
                            name:
                              description: As in a Pod.
                              type: string
                            readOnly:
                              description: As in a Pod.
                              nullable: true
                              type: boolean
                            recursiveReadOnly:
                              description: As in a Pod.
                              nullable: true
                              type: string
                            subPath:
                              description: As in a Pod.
                              nullable: true
                              type: string
                            subPathExpr:
                              description: As in a Pod.
                              nullable: true
                              type: string
                          required:
                          - mountPath
                          - name
                          type: object
                        nullable: true
                        type: array
                      volumes:
                        description: More volumes.
                        items:
                          description: As in a Pod.
                          properties:
                            awsElasticBlockStore:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                fsType:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                partition:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                                readOnly:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                volumeID:
                                  description: As in a Pod.
                                  type: string
                              required:
                              - volumeID
                              type: object
                            azureDisk:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                cachingMode:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                diskName:
                                  description: As in a Pod.
                                  type: string
                                diskURI:
                                  description: As in a Pod.
                                  type: string
                                fsType:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                kind:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                readOnly:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                              required:
                              - diskName
                              - diskURI
                              type: object
                            azureFile:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                readOnly:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                secretName:
                                  description: As in a Pod.
                                  type: string
                                shareName:
                                  description: As in a Pod.
                                  type: string
                              required:
                              - secretName
                              - shareName
                              type: object
                            cephfs:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                monitors:
                                  description: As in a Pod.
                                  items:
                                    type: string
                                  type: array
                                path:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                readOnly:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                secretFile:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                secretRef:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    name:
                                      description: As in a Pod.
                                      type: string
                                  required:
                                  - name
                                  type: object
                                user:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                              required:
                              - monitors
                              type: object
                            cinder:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                fsType:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                readOnly:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                secretRef:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    name:
                                      description: As in a Pod.
                                      type: string
                                  required:
                                  - name
                                  type: object
                                volumeID:
                                  description: As in a Pod.
                                  type: string
                              required:
                              - volumeID
                              type: object
                            configMap:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                defaultMode:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                                items:
                                  description: As in a Pod.
                                  items:
                                    description: As in a Pod.
                                    properties:
                                      key:
                                        description: As in a Pod.
                                        type: string
                                      mode:
                                        description: As in a Pod.
                                        format: int32
                                        maximum: 2147483647.0
                                        minimum: -2147483648.0
                                        nullable: true
                                        type: integer
                                      path:
                                        description: As in a Pod.
                                        type: string
                                    required:
                                    - key
                                    - path
                                    type: object
                                  nullable: true
                                  type: array
                                name:
                                  description: As in a Pod.
                                  type: string
                                optional:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                              required:
                              - name
                              type: object
                            csi:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                driver:
                                  description: As in a Pod.
                                  type: string
                                fsType:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                nodePublishSecretRef:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    name:
                                      description: As in a Pod.
                                      type: string
                                  required:
                                  - name
                                  type: object
                                readOnly:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                volumeAttributes:
                                  additionalProperties:
                                    type: string
                                  description: As in a Pod.
                                  nullable: true
                                  type: object
                              required:
                              - driver
                              type: object
                            downwardAPI:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                defaultMode:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                                items:
                                  description: As in a Pod.
                                  items:
                                    description: As in a Pod.
                                    properties:
                                      fieldRef:
                                        description: As in a Pod.
                                        nullable: true
                                        properties:
                                          apiVersion:
                                            description: As in a Pod.
                                            nullable: true
                                            type: string
                                          fieldPath:
                                            description: As in a Pod.
                                            type: string
                                        required:
                                        - fieldPath
                                        type: object
                                      mode:
                                        description: As in a Pod.
                                        format: int32
                                        maximum: 2147483647.0
                                        minimum: -2147483648.0
                                        nullable: true
                                        type: integer
                                      path:
                                        description: As in a Pod.
                                        type: string
                                      resourceFieldRef:
                                        description: As in a Pod.
                                        nullable: true
                                        properties:
                                          containerName:
                                            description: As in a Pod.
                                            nullable: true
                                            type: string
                                          divisor:
                                            description: As in a Pod.
                                            nullable: true
                                            x-kubernetes-int-or-string: true
                                          resource:
                                            description: As in a Pod.
                                            type: string
                                        required:
                                        - resource
                                        type: object
                                    required:
                                    - path
                                    type: object
                                  nullable: true
                                  type: array
                              type: object
                            emptyDir:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                medium:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                sizeLimit:
                                  description: As in a Pod.
                                  nullable: true
                                  x-kubernetes-int-or-string: true
                              type: object
                            ephemeral:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                volumeClaimTemplate:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    metadata:
                                      description: As in a Pod.
                                      nullable: true
                                      properties:
                                        annotations:
                                          additionalProperties:
                                            type: string
                                          description: As in a Pod.
                                          nullable: true
                                          type: object
                                        labels:
                                          additionalProperties:
                                            type: string
                                          description: As in a Pod.
                                          nullable: true
                                          type: object
                                      type: object
                                    spec:
                                      description: As in a Pod.
                                      properties:
                                        accessModes:
                                          description: As in a Pod.
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                        dataSource:
                                          description: As in a Pod.
                                          nullable: true
                                          properties:
                                            apiGroup:
                                              description: As in a Pod.
                                              nullable: true
                                              type: string
                                            kind:
                                              description: As in a Pod.
                                              type: string
                                            name:
                                              description: As in a Pod.
                                              type: string
                                          required:
                                          - kind
                                          - name
                                          type: object
                                        dataSourceRef:
                                          description: As in a Pod.
                                          nullable: true
                                          properties:
                                            apiGroup:
                                              description: As in a Pod.
                                              nullable: true
                                              type: string
                                            kind:
                                              description: As in a Pod.
                                              type: string
                                            name:
                                              description: As in a Pod.
                                              type: string
                                            namespace:
                                              description: As in a Pod.
                                              nullable: true
                                              type: string
                                          required:
                                          - kind
                                          - name
                                          type: object
                                        resources:
                                          description: As in a Pod.
                                          nullable: true
                                          properties:
                                            limits:
                                              additionalProperties:
                                                description: As in a Pod.
                                                x-kubernetes-int-or-string: true
                                              description: As in a Pod.
                                              nullable: true
                                              type: object
                                            requests:
                                              additionalProperties:
                                                description: As in a Pod.
                                                x-kubernetes-int-or-string: true
                                              description: As in a Pod.
                                              nullable: true
                                              type: object
                                          type: object
                                        selector:
                                          description: As in a Pod.
                                          nullable: true
                                          properties:
                                            matchExpressions:
                                              description: As in a Pod.
                                              items:
                                                description: As in a Pod.
                                                properties:
                                                  key:
                                                    description: As in a Pod.
                                                    type: string
                                                  operator:
                                                    description: As in a Pod.
                                                    type: string
                                                  values:
                                                    description: As in a Pod.
                                                    items:
                                                      type: string
                                                    nullable: true
                                                    type: array
                                                required:
                                                - key
                                                - operator
                                                type: object
                                              nullable: true
                                              type: array
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              description: As in a Pod.
                                              nullable: true
                                              type: object
                                          type: object
                                        storageClassName:
                                          description: As in a Pod.
                                          nullable: true
                                          type: string
                                        volumeAttributesClassName:
                                          description: As in a Pod.
                                          nullable: true
                                          type: string
                                        volumeMode:
                                          description: As in a Pod.
                                          nullable: true
                                          type: string
                                        volumeName:
                                          description: As in a Pod.
                                          nullable: true
                                          type: string
                                      type: object
                                  required:
                                  - spec
                                  type: object
                              type: object
                            fc:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                fsType:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                lun:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                                readOnly:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                targetWWNs:
                                  description: As in a Pod.
                                  items:
                                    type: string
                                  nullable: true
                                  type: array
                                wwids:
                                  description: As in a Pod.
                                  items:
                                    type: string
                                  nullable: true
                                  type: array
                              type: object
                            flexVolume:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                driver:
                                  description: As in a Pod.
                                  type: string
                                fsType:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                options:
                                  additionalProperties:
                                    type: string
                                  description: As in a Pod.
                                  nullable: true
                                  type: object
                                readOnly:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                secretRef:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    name:
                                      description: As in a Pod.
                                      type: string
                                  required:
                                  - name
                                  type: object
                              required:
                              - driver
                              type: object
                            flocker:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                datasetName:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                datasetUUID:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                              type: object
                            gcePersistentDisk:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                fsType:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                partition:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                                pdName:
                                  description: As in a Pod.
                                  type: string
                                readOnly:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                              required:
                              - pdName
                              type: object
                            gitRepo:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                directory:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                repository:
                                  description: As in a Pod.
                                  type: string
                                revision:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                              required:
                              - repository
                              type: object
                            glusterfs:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                endpoints:
                                  description: As in a Pod.
                                  type: string
                                path:
                                  description: As in a Pod.
                                  type: string
                                readOnly:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                              required:
                              - endpoints
                              - path
                              type: object
                            hostPath:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                path:
                                  description: As in a Pod.
                                  type: string
                                type:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                              required:
                              - path
                              type: object
                            image:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                pullPolicy:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                reference:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                              type: object
                            iscsi:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                chapAuthDiscovery:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                chapAuthSession:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                fsType:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                initiatorName:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                iqn:
                                  description: As in a Pod.
                                  type: string
                                iscsiInterface:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                lun:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  type: integer
                                portals:
                                  description: As in a Pod.
                                  items:
                                    type: string
                                  nullable: true
                                  type: array
                                readOnly:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                secretRef:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    name:
                                      description: As in a Pod.
                                      type: string
                                  required:
                                  - name
                                  type: object
                                targetPortal:
                                  description: As in a Pod.
                                  type: string
                              required:
                              - iqn
                              - lun
                              - targetPortal
                              type: object
                            name:
                              description: As in a Pod.
                              type: string
                            nfs:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                path:
                                  description: As in a Pod.
                                  type: string
                                readOnly:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                server:
                                  description: As in a Pod.
                                  type: string
                              required:
                              - path
                              - server
                              type: object
                            persistentVolumeClaim:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                claimName:
                                  description: As in a Pod.
                                  type: string
                                readOnly:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                              required:
                              - claimName
                              type: object
                            photonPersistentDisk:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                fsType:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                pdID:
                                  description: As in a Pod.
                                  type: string
                              required:
                              - pdID
                              type: object
                            portworxVolume:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                fsType:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                readOnly:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                volumeID:
                                  description: As in a Pod.
                                  type: string
                              required:
                              - volumeID
                              type: object
                            projected:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                defaultMode:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                                sources:
                                  description: As in a Pod.
                                  items:
                                    description: As in a Pod.
                                    properties:
                                      clusterTrustBundle:
                                        description: As in a Pod.
                                        nullable: true
                                        properties:
                                          labelSelector:
                                            description: As in a Pod.
                                            nullable: true
                                            properties:
                                              matchExpressions:
                                                description: As in a Pod.
                                                items:
                                                  description: As in a Pod.
                                                  properties:
                                                    key:
                                                      description: As in a Pod.
                                                      type: string
                                                    operator:
                                                      description: As in a Pod.
                                                      type: string
                                                    values:
                                                      description: As in a Pod.
                                                      items:
                                                        type: string
                                                      nullable: true
                                                      type: array
                                                  required:
                                                  - key
                                                  - operator
                                                  type: object
                                                nullable: true
                                                type: array
                                              matchLabels:
                                                additionalProperties:
                                                  type: string
                                                description: As in a Pod.
                                                nullable: true
                                                type: object
                                            type: object
                                          name:
                                            description: As in a Pod.
                                            nullable: true
                                            type: string
                                          optional:
                                            description: As in a Pod.
                                            nullable: true
                                            type: boolean
                                          path:
                                            description: As in a Pod.
                                            type: string
                                          signerName:
                                            description: As in a Pod.
                                            nullable: true
                                            type: string
                                        required:
                                        - path
                                        type: object
                                      configMap:
                                        description: As in a Pod.
                                        nullable: true
                                        properties:
                                          items:
                                            description: As in a Pod.
                                            items:
                                              description: As in a Pod.
                                              properties:
                                                key:
                                                  description: As in a Pod.
                                                  type: string
                                                mode:
                                                  description: As in a Pod.
                                                  format: int32
                                                  maximum: 2147483647.0
                                                  minimum: -2147483648.0
                                                  nullable: true
                                                  type: integer
                                                path:
                                                  description: As in a Pod.
                                                  type: string
                                              required:
                                              - key
                                              - path
                                              type: object
                                            nullable: true
                                            type: array
                                          name:
                                            description: As in a Pod.
                                            type: string
                                          optional:
                                            description: As in a Pod.
                                            nullable: true
                                            type: boolean
                                        required:
                                        - name
                                        type: object
                                      downwardAPI:
                                        description: As in a Pod.
                                        nullable: true
                                        properties:
                                          items:
                                            description: As in a Pod.
                                            items:
                                              description: As in a Pod.
                                              properties:
                                                fieldRef:
                                                  description: As in a Pod.
                                                  nullable: true
                                                  properties:
                                                    apiVersion:
                                                      description: As in a Pod.
                                                      nullable: true
                                                      type: string
                                                    fieldPath:
                                                      description: As in a Pod.
                                                      type: string
                                                  required:
                                                  - fieldPath
                                                  type: object
                                                mode:
                                                  description: As in a Pod.
                                                  format: int32
                                                  maximum: 2147483647.0
                                                  minimum: -2147483648.0
                                                  nullable: true
                                                  type: integer
                                                path:
                                                  description: As in a Pod.
                                                  type: string
                                                resourceFieldRef:
                                                  description: As in a Pod.
                                                  nullable: true
                                                  properties:
                                                    containerName:
                                                      description: As in a Pod.
                                                      nullable: true
                                                      type: string
                                                    divisor:
                                                      description: As in a Pod.
                                                      nullable: true
                                                      x-kubernetes-int-or-string: true
                                                    resource:
                                                      description: As in a Pod.
                                                      type: string
                                                  required:
                                                  - resource
                                                  type: object
                                              required:
                                              - path
                                              type: object
                                            nullable: true
                                            type: array
                                        type: object
                                      secret:
                                        description: As in a Pod.
                                        nullable: true
                                        properties:
                                          items:
                                            description: As in a Pod.
                                            items:
                                              description: As in a Pod.
                                              properties:
                                                key:
                                                  description: As in a Pod.
                                                  type: string
                                                mode:
                                                  description: As in a Pod.
                                                  format: int32
                                                  maximum: 2147483647.0
                                                  minimum: -2147483648.0
                                                  nullable: true
                                                  type: integer
                                                path:
                                                  description: As in a Pod.
                                                  type: string
                                              required:
                                              - key
                                              - path
                                              type: object
                                            nullable: true
                                            type: array
                                          name:
                                            description: As in a Pod.
                                            type: string
                                          optional:
                                            description: As in a Pod.
                                            nullable: true
                                            type: boolean
                                        required:
                                        - name
                                        type: object
                                      serviceAccountToken:
                                        description: As in a Pod.
                                        nullable: true
                                        properties:
                                          audience:
                                            description: As in a Pod.
                                            nullable: true
                                            type: string
                                          expirationSeconds:
                                            description: As in a Pod.
                                            format: int64
                                            nullable: true
                                            type: integer
                                          path:
                                            description: As in a Pod.
                                            type: string
                                        required:
                                        - path
                                        type: object
                                    type: object
                                  nullable: true
                                  type: array
                              type: object
                            quobyte:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                group:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                readOnly:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                registry:
                                  description: As in a Pod.
                                  type: string
                                tenant:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                user:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                volume:
                                  description: As in a Pod.
                                  type: string
                              required:
                              - registry
                              - volume
                              type: object
                            rbd:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                fsType:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                image:
                                  description: As in a Pod.
                                  type: string
                                keyring:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                monitors:
                                  description: As in a Pod.
                                  items:
                                    type: string
                                  type: array
                                pool:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                readOnly:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                secretRef:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    name:
                                      description: As in a Pod.
                                      type: string
                                  required:
                                  - name
                                  type: object
                                user:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                              required:
                              - image
                              - monitors
                              type: object
                            scaleIO:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                fsType:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                gateway:
                                  description: As in a Pod.
                                  type: string
                                protectionDomain:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                readOnly:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                secretRef:
                                  description: As in a Pod.
                                  properties:
                                    name:
                                      description: As in a Pod.
                                      type: string
                                  required:
                                  - name
                                  type: object
                                sslEnabled:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                storageMode:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                storagePool:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                system:
                                  description: As in a Pod.
                                  type: string
                                volumeName:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                              required:
                              - gateway
                              - secretRef
                              - system
                              type: object
                            secret:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                defaultMode:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                                items:
                                  description: As in a Pod.
                                  items:
                                    description: As in a Pod.
                                    properties:
                                      key:
                                        description: As in a Pod.
                                        type: string
                                      mode:
                                        description: As in a Pod.
                                        format: int32
                                        maximum: 2147483647.0
                                        minimum: -2147483648.0
                                        nullable: true
                                        type: integer
                                      path:
                                        description: As in a Pod.
                                        type: string
                                    required:
                                    - key
                                    - path
                                    type: object
                                  nullable: true
                                  type: array
                                optional:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                secretName:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                              type: object
                            storageos:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                fsType:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                readOnly:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                secretRef:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    name:
                                      description: As in a Pod.
                                      type: string
                                  required:
                                  - name
                                  type: object
                                volumeName:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                volumeNamespace:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                              type: object
                            vsphereVolume:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                fsType:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                storagePolicyID:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                storagePolicyName:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                volumePath:
                                  description: As in a Pod.
                                  type: string
                              required:
                              - volumePath
                              type: object
                          required:
                          - name
                          type: object
                        nullable: true
                        type: array
                    type: object
                  replicas:
                    default: 3
                    description: How many brokers to run. The number can grow, but not shrink.
                    format: uint32
                    maximum: 100.0
                    minimum: 1.0
                    type: integer
                  resources:
                    description: |-
                      The resources of Kafka's container. The default is a request for 1Gi of memory. The heap is half the memory
                      limit, or else half the request.
                    nullable: true
                    properties:
                      claims:
                        description: As in a Pod.
                        items:
                          description: As in a Pod.
                          properties:
                            name:
                              description: As in a Pod.
                              type: string
                            request:
                              description: As in a Pod.
                              nullable: true
                              type: string
                          required:
                          - name
                          type: object
                        nullable: true
                        type: array
                      limits:
                        additionalProperties:
                          description: As in a Pod.
                          x-kubernetes-int-or-string: true
                        description: As in a Pod.
                        nullable: true
                        type: object
                      requests:
                        additionalProperties:
                          description: As in a Pod.
                          x-kubernetes-int-or-string: true
                        description: As in a Pod.
                        nullable: true
                        type: object
                    type: object
                  storage:
                    description: Each broker's volume.
                    properties:
                      deletionPolicy:
                        description: |-
                          What becomes of the claims when the KafkaCluster is deleted. Retain, the default, keeps them. Delete deletes
                          them, and the data.
                        enum:
                        - Retain
                        - Delete
                        - null
                        nullable: true
                        type: string
                      size:
                        description: >-
                          The size of each volume. It can grow if the storage class allows that, and
                          cannot shrink.
                        minimum: 1.0
                        pattern: ^([1-9][0-9]{0,14}(\.[0-9]{1,9})?|0\.[0-9]{0,8}[1-9])([KMGTP]i|[kMGTP])?$
                        x-kubernetes-int-or-string: true
                      storageClassName:
                        description: >-
                          The storage class of new claims. Those that exist keep theirs. Left out, it is
                          the default class.
                        maxLength: 253
                        nullable: true
                        pattern: ^([a-z0-9]([-a-z0-9.]*[a-z0-9])?)?$
                        type: string
                    required:
                    - size
                    type: object
                required:
                - storage
                type: object
              certificates:
                description: >-
                  How long certificates are valid. Each is renewed when a third of its life is
                  left.
                nullable: true
                properties:
                  caDuration:
                    description: >-
                      For the two CAs, which keep their keys when they are renewed. The default is
                      87600h.
                    maxLength: 24
                    nullable: true
                    pattern: ^([0-9]{1,6}h)?([0-9]{1,6}m)?([0-9]{1,8}s)?$
                    type: string
                    x-kubernetes-validations:
                    - message: must be a duration from 1m to 876000h, such as 2160h
                      rule: duration(self) >= duration('1m') && duration(self) <= duration('876000h')
                  nodeDuration:
                    description: |-
                      For the nodes and the operator. Renewal restarts the nodes one at a time, which must fit into a third of this.
                      The default is 8760h.
                    maxLength: 24
                    nullable: true
                    pattern: ^([0-9]{1,6}h)?([0-9]{1,6}m)?([0-9]{1,8}s)?$
                    type: string
                    x-kubernetes-validations:
                    - message: must be a duration from 1m to 876000h, such as 2160h
                      rule: duration(self) >= duration('1m') && duration(self) <= duration('876000h')
                  userDuration:
                    description: For KafkaUsers. The default is 8760h.
                    maxLength: 24
                    nullable: true
                    pattern: ^([0-9]{1,6}h)?([0-9]{1,6}m)?([0-9]{1,8}s)?$
                    type: string
                    x-kubernetes-validations:
                    - message: must be a duration from 1m to 876000h, such as 2160h
                      rule: duration(self) >= duration('1m') && duration(self) <= duration('876000h')
                type: object
              clusterId:
                description: |-
                  Only for recovering disks whose claims were lost: the cluster.id in their meta.properties. A cluster with this
                  field never starts a new quorum.
                maxLength: 22
                nullable: true
                pattern: ^[A-Za-z0-9_-]{22}$
                type: string
              config:
                additionalProperties:
                  nullable: true
                  x-kubernetes-preserve-unknown-fields: true
                description: |-
                  Kafka's broker settings, for every node. What Kafka can change live is changed live, and the rest restarts the
                  nodes one at a time. Ids, listeners, storage, security and config providers belong to the operator.
                maxProperties: 300
                nullable: true
                type: object
              controllers:
                description: |-
                  Dedicated controllers. Left out, the first three brokers (the first one, below three) are the controllers too.
                  That choice is fixed at creation.
                nullable: true
                properties:
                  jvmOptions:
                    description: >-
                      Arguments for Java, one to an item. They come after the operator's, so -Xmx
                      here sets the heap.
                    items:
                      maxLength: 4096
                      pattern: ^-
                      type: string
                    maxItems: 100
                    nullable: true
                    type: array
                  pod:
                    description: Additions to each pod. A change restarts the group's nodes one at a time.
                    nullable: true
                    properties:
                      affinity:
                        description: As in a Pod.
                        nullable: true
                        properties:
                          nodeAffinity:
                            description: As in a Pod.
                            nullable: true
                            properties:
                              preferredDuringSchedulingIgnoredDuringExecution:
                                description: As in a Pod.
                                items:
                                  description: As in a Pod.
                                  properties:
                                    preference:
                                      description: As in a Pod.
                                      properties:
                                        matchExpressions:
                                          description: As in a Pod.
                                          items:
                                            description: As in a Pod.
                                            properties:
                                              key:
                                                description: As in a Pod.
                                                type: string
                                              operator:
                                                description: As in a Pod.
                                                type: string
                                              values:
                                                description: As in a Pod.
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          nullable: true
                                          type: array
                                        matchFields:
                                          description: As in a Pod.
                                          items:
                                            description: As in a Pod.
                                            properties:
                                              key:
                                                description: As in a Pod.
                                                type: string
                                              operator:
                                                description: As in a Pod.
                                                type: string
                                              values:
                                                description: As in a Pod.
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          nullable: true
                                          type: array
                                      type: object
                                    weight:
                                      description: As in a Pod.
                                      format: int32
                                      maximum: 2147483647.0
                                      minimum: -2147483648.0
                                      type: integer
                                  required:
                                  - preference
                                  - weight
                                  type: object
                                nullable: true
                                type: array
                              requiredDuringSchedulingIgnoredDuringExecution:
                                description: As in a Pod.
                                nullable: true
                                properties:
                                  nodeSelectorTerms:
                                    description: As in a Pod.
                                    items:
                                      description: As in a Pod.
                                      properties:
                                        matchExpressions:
                                          description: As in a Pod.
                                          items:
                                            description: As in a Pod.
                                            properties:
                                              key:
                                                description: As in a Pod.
                                                type: string
                                              operator:
                                                description: As in a Pod.
                                                type: string
                                              values:
                                                description: As in a Pod.
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          nullable: true
                                          type: array
                                        matchFields:
                                          description: As in a Pod.
                                          items:
                                            description: As in a Pod.
                                            properties:
                                              key:
                                                description: As in a Pod.
                                                type: string
                                              operator:
                                                description: As in a Pod.
                                                type: string
                                              values:
                                                description: As in a Pod.
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          nullable: true
                                          type: array
                                      type: object
                                    type: array
                                required:
                                - nodeSelectorTerms
                                type: object
                            type: object
                          podAffinity:
                            description: As in a Pod.
                            nullable: true
                            properties:
                              preferredDuringSchedulingIgnoredDuringExecution:
                                description: As in a Pod.
                                items:
                                  description: As in a Pod.
                                  properties:
                                    podAffinityTerm:
                                      description: As in a Pod.
                                      properties:
                                        labelSelector:
                                          description: As in a Pod.
                                          nullable: true
                                          properties:
                                            matchExpressions:
                                              description: As in a Pod.
                                              items:
                                                description: As in a Pod.
                                                properties:
                                                  key:
                                                    description: As in a Pod.
                                                    type: string
                                                  operator:
                                                    description: As in a Pod.
                                                    type: string
                                                  values:
                                                    description: As in a Pod.
                                                    items:
                                                      type: string
                                                    nullable: true
                                                    type: array
                                                required:
                                                - key
                                                - operator
                                                type: object
                                              nullable: true
                                              type: array
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              description: As in a Pod.
                                              nullable: true
                                              type: object
                                          type: object
                                        matchLabelKeys:
                                          description: As in a Pod.
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                        mismatchLabelKeys:
                                          description: As in a Pod.
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                        namespaceSelector:
                                          description: As in a Pod.
                                          nullable: true
                                          properties:
                                            matchExpressions:
                                              description: As in a Pod.
                                              items:
                                                description: As in a Pod.
                                                properties:
                                                  key:
                                                    description: As in a Pod.
                                                    type: string
                                                  operator:
                                                    description: As in a Pod.
                                                    type: string
                                                  values:
                                                    description: As in a Pod.
                                                    items:
                                                      type: string
                                                    nullable: true
                                                    type: array
                                                required:
                                                - key
                                                - operator
                                                type: object
                                              nullable: true
                                              type: array
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              description: As in a Pod.
                                              nullable: true
                                              type: object
                                          type: object
                                        namespaces:
                                          description: As in a Pod.
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                        topologyKey:
                                          description: As in a Pod.
                                          type: string
                                      required:
                                      - topologyKey
                                      type: object
                                    weight:
                                      description: As in a Pod.
                                      format: int32
                                      maximum: 2147483647.0
                                      minimum: -2147483648.0
                                      type: integer
                                  required:
                                  - podAffinityTerm
                                  - weight
                                  type: object
                                nullable: true
                                type: array
                              requiredDuringSchedulingIgnoredDuringExecution:
                                description: As in a Pod.
                                items:
                                  description: As in a Pod.
                                  properties:
                                    labelSelector:
                                      description: As in a Pod.
                                      nullable: true
                                      properties:
                                        matchExpressions:
                                          description: As in a Pod.
                                          items:
                                            description: As in a Pod.
                                            properties:
                                              key:
                                                description: As in a Pod.
                                                type: string
                                              operator:
                                                description: As in a Pod.
                                                type: string
                                              values:
                                                description: As in a Pod.
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          nullable: true
                                          type: array
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          description: As in a Pod.
                                          nullable: true
                                          type: object
                                      type: object
                                    matchLabelKeys:
                                      description: As in a Pod.
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                    mismatchLabelKeys:
                                      description: As in a Pod.
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                    namespaceSelector:
                                      description: As in a Pod.
                                      nullable: true
                                      properties:
                                        matchExpressions:
                                          description: As in a Pod.
                                          items:
                                            description: As in a Pod.
                                            properties:
                                              key:
                                                description: As in a Pod.
                                                type: string
                                              operator:
                                                description: As in a Pod.
                                                type: string
                                              values:
                                                description: As in a Pod.
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          nullable: true
                                          type: array
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          description: As in a Pod.
                                          nullable: true
                                          type: object
                                      type: object
                                    namespaces:
                                      description: As in a Pod.
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                    topologyKey:
                                      description: As in a Pod.
                                      type: string
                                  required:
                                  - topologyKey
                                  type: object
                                nullable: true
                                type: array
                            type: object
                          podAntiAffinity:
                            description: As in a Pod.
                            nullable: true
                            properties:
                              preferredDuringSchedulingIgnoredDuringExecution:
                                description: As in a Pod.
                                items:
                                  description: As in a Pod.
                                  properties:
                                    podAffinityTerm:
                                      description: As in a Pod.
                                      properties:
                                        labelSelector:
                                          description: As in a Pod.
                                          nullable: true
                                          properties:
                                            matchExpressions:
                                              description: As in a Pod.
                                              items:
                                                description: As in a Pod.
                                                properties:
                                                  key:
                                                    description: As in a Pod.
                                                    type: string
                                                  operator:
                                                    description: As in a Pod.
                                                    type: string
                                                  values:
                                                    description: As in a Pod.
                                                    items:
                                                      type: string
                                                    nullable: true
                                                    type: array
                                                required:
                                                - key
                                                - operator
                                                type: object
                                              nullable: true
                                              type: array
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              description: As in a Pod.
                                              nullable: true
                                              type: object
                                          type: object
                                        matchLabelKeys:
                                          description: As in a Pod.
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                        mismatchLabelKeys:
                                          description: As in a Pod.
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                        namespaceSelector:
                                          description: As in a Pod.
                                          nullable: true
                                          properties:
                                            matchExpressions:
                                              description: As in a Pod.
                                              items:
                                                description: As in a Pod.
                                                properties:
                                                  key:
                                                    description: As in a Pod.
                                                    type: string
                                                  operator:
                                                    description: As in a Pod.
                                                    type: string
                                                  values:
                                                    description: As in a Pod.
                                                    items:
                                                      type: string
                                                    nullable: true
                                                    type: array
                                                required:
                                                - key
                                                - operator
                                                type: object
                                              nullable: true
                                              type: array
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              description: As in a Pod.
                                              nullable: true
                                              type: object
                                          type: object
                                        namespaces:
                                          description: As in a Pod.
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                        topologyKey:
                                          description: As in a Pod.
                                          type: string
                                      required:
                                      - topologyKey
                                      type: object
                                    weight:
                                      description: As in a Pod.
                                      format: int32
                                      maximum: 2147483647.0
                                      minimum: -2147483648.0
                                      type: integer
                                  required:
                                  - podAffinityTerm
                                  - weight
                                  type: object
                                nullable: true
                                type: array
                              requiredDuringSchedulingIgnoredDuringExecution:
                                description: As in a Pod.
                                items:
                                  description: As in a Pod.
                                  properties:
                                    labelSelector:
                                      description: As in a Pod.
                                      nullable: true
                                      properties:
                                        matchExpressions:
                                          description: As in a Pod.
                                          items:
                                            description: As in a Pod.
                                            properties:
                                              key:
                                                description: As in a Pod.
                                                type: string
                                              operator:
                                                description: As in a Pod.
                                                type: string
                                              values:
                                                description: As in a Pod.
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          nullable: true
                                          type: array
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          description: As in a Pod.
                                          nullable: true
                                          type: object
                                      type: object
                                    matchLabelKeys:
                                      description: As in a Pod.
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                    mismatchLabelKeys:
                                      description: As in a Pod.
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                    namespaceSelector:
                                      description: As in a Pod.
                                      nullable: true
                                      properties:
                                        matchExpressions:
                                          description: As in a Pod.
                                          items:
                                            description: As in a Pod.
                                            properties:
                                              key:
                                                description: As in a Pod.
                                                type: string
                                              operator:
                                                description: As in a Pod.
                                                type: string
                                              values:
                                                description: As in a Pod.
                                                items:
                                                  type: string
                                                nullable: true
                                                type: array
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          nullable: true
                                          type: array
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          description: As in a Pod.
                                          nullable: true
                                          type: object
                                      type: object
                                    namespaces:
                                      description: As in a Pod.
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                    topologyKey:
                                      description: As in a Pod.
                                      type: string
                                  required:
                                  - topologyKey
                                  type: object
                                nullable: true
                                type: array
                            type: object
                        type: object
                      annotations:
                        additionalProperties:
                          type: string
                        description: Annotations for each pod.
                        nullable: true
                        type: object
                      env:
                        description: More environment variables for Kafka's container.
                        items:
                          description: As in a Pod.
                          properties:
                            name:
                              description: As in a Pod.
                              type: string
                            value:
                              description: As in a Pod.
                              nullable: true
                              type: string
                            valueFrom:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                configMapKeyRef:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    key:
                                      description: As in a Pod.
                                      type: string
                                    name:
                                      description: As in a Pod.
                                      type: string
                                    optional:
                                      description: As in a Pod.
                                      nullable: true
                                      type: boolean
                                  required:
                                  - key
                                  - name
                                  type: object
                                fieldRef:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    apiVersion:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                    fieldPath:
                                      description: As in a Pod.
                                      type: string
                                  required:
                                  - fieldPath
                                  type: object
                                resourceFieldRef:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    containerName:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                    divisor:
                                      description: As in a Pod.
                                      nullable: true
                                      x-kubernetes-int-or-string: true
                                    resource:
                                      description: As in a Pod.
                                      type: string
                                  required:
                                  - resource
                                  type: object
                                secretKeyRef:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    key:
                                      description: As in a Pod.
                                      type: string
                                    name:
                                      description: As in a Pod.
                                      type: string
                                    optional:
                                      description: As in a Pod.
                                      nullable: true
                                      type: boolean
                                  required:
                                  - key
                                  - name
                                  type: object
                              type: object
                          required:
                          - name
                          type: object
                        nullable: true
                        type: array
                      imagePullSecrets:
                        description: As in a Pod.
                        items:
                          description: As in a Pod.
                          properties:
                            name:
                              description: As in a Pod.
                              type: string
                          required:
                          - name
                          type: object
                        nullable: true
                        type: array
                      initContainers:
                        description: >-
                          Containers that run before Kafka. One with no securityContext gets that of
                          Kafka's container.
                        items:
                          description: As in a Pod.
                          properties:
                            args:
                              description: As in a Pod.
                              items:
                                type: string
                              nullable: true
                              type: array
                            command:
                              description: As in a Pod.
                              items:
                                type: string
                              nullable: true
                              type: array
                            env:
                              description: As in a Pod.
                              items:
                                description: As in a Pod.
                                properties:
                                  name:
                                    description: As in a Pod.
                                    type: string
                                  value:
                                    description: As in a Pod.
                                    nullable: true
                                    type: string
                                  valueFrom:
                                    description: As in a Pod.
                                    nullable: true
                                    properties:
                                      configMapKeyRef:
                                        description: As in a Pod.
                                        nullable: true
                                        properties:
                                          key:
                                            description: As in a Pod.
                                            type: string
                                          name:
                                            description: As in a Pod.
                                            type: string
                                          optional:
                                            description: As in a Pod.
                                            nullable: true
                                            type: boolean
                                        required:
                                        - key
                                        - name
                                        type: object
                                      fieldRef:
                                        description: As in a Pod.
                                        nullable: true
                                        properties:
                                          apiVersion:
                                            description: As in a Pod.
                                            nullable: true
                                            type: string
                                          fieldPath:
                                            description: As in a Pod.
                                            type: string
                                        required:
                                        - fieldPath
                                        type: object
                                      resourceFieldRef:
                                        description: As in a Pod.
                                        nullable: true
                                        properties:
                                          containerName:
                                            description: As in a Pod.
                                            nullable: true
                                            type: string
                                          divisor:
                                            description: As in a Pod.
                                            nullable: true
                                            x-kubernetes-int-or-string: true
                                          resource:
                                            description: As in a Pod.
                                            type: string
                                        required:
                                        - resource
                                        type: object
                                      secretKeyRef:
                                        description: As in a Pod.
                                        nullable: true
                                        properties:
                                          key:
                                            description: As in a Pod.
                                            type: string
                                          name:
                                            description: As in a Pod.
                                            type: string
                                          optional:
                                            description: As in a Pod.
                                            nullable: true
                                            type: boolean
                                        required:
                                        - key
                                        - name
                                        type: object
                                    type: object
                                required:
                                - name
                                type: object
                              nullable: true
                              type: array
                            envFrom:
                              description: As in a Pod.
                              items:
                                description: As in a Pod.
                                properties:
                                  configMapRef:
                                    description: As in a Pod.
                                    nullable: true
                                    properties:
                                      name:
                                        description: As in a Pod.
                                        type: string
                                      optional:
                                        description: As in a Pod.
                                        nullable: true
                                        type: boolean
                                    required:
                                    - name
                                    type: object
                                  prefix:
                                    description: As in a Pod.
                                    nullable: true
                                    type: string
                                  secretRef:
                                    description: As in a Pod.
                                    nullable: true
                                    properties:
                                      name:
                                        description: As in a Pod.
                                        type: string
                                      optional:
                                        description: As in a Pod.
                                        nullable: true
                                        type: boolean
                                    required:
                                    - name
                                    type: object
                                type: object
                              nullable: true
                              type: array
                            image:
                              description: As in a Pod.
                              nullable: true
                              type: string
                            imagePullPolicy:
                              description: As in a Pod.
                              nullable: true
                              type: string
                            lifecycle:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                postStart:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    exec:
                                      description: As in a Pod.
                                      nullable: true
                                      properties:
                                        command:
                                          description: As in a Pod.
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                      type: object
                                    httpGet:
                                      description: As in a Pod.
                                      nullable: true
                                      properties:
                                        host:
                                          description: As in a Pod.
                                          nullable: true
                                          type: string
                                        httpHeaders:
                                          description: As in a Pod.
                                          items:
                                            description: As in a Pod.
                                            properties:
                                              name:
                                                description: As in a Pod.
                                                type: string
                                              value:
                                                description: As in a Pod.
                                                type: string
                                            required:
                                            - name
                                            - value
                                            type: object
                                          nullable: true
                                          type: array
                                        path:
                                          description: As in a Pod.
                                          nullable: true
                                          type: string
                                        port:
                                          description: As in a Pod.
                                          maximum: 65535.0
                                          minimum: 1.0
                                          x-kubernetes-int-or-string: true
                                        scheme:
                                          description: As in a Pod.
                                          nullable: true
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    sleep:
                                      description: As in a Pod.
                                      nullable: true
                                      properties:
                                        seconds:
                                          description: As in a Pod.
                                          format: int64
                                          type: integer
                                      required:
                                      - seconds
                                      type: object
                                    tcpSocket:
                                      description: As in a Pod.
                                      nullable: true
                                      properties:
                                        host:
                                          description: As in a Pod.
                                          nullable: true
                                          type: string
                                        port:
                                          description: As in a Pod.
                                          maximum: 65535.0
                                          minimum: 1.0
                                          x-kubernetes-int-or-string: true
                                      required:
                                      - port
                                      type: object
                                  type: object
                                preStop:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    exec:
                                      description: As in a Pod.
                                      nullable: true
                                      properties:
                                        command:
                                          description: As in a Pod.
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                      type: object
                                    httpGet:
                                      description: As in a Pod.
                                      nullable: true
                                      properties:
                                        host:
                                          description: As in a Pod.
                                          nullable: true
                                          type: string
                                        httpHeaders:
                                          description: As in a Pod.
                                          items:
                                            description: As in a Pod.
                                            properties:
                                              name:
                                                description: As in a Pod.
                                                type: string
                                              value:
                                                description: As in a Pod.
                                                type: string
                                            required:
                                            - name
                                            - value
                                            type: object
                                          nullable: true
                                          type: array
                                        path:
                                          description: As in a Pod.
                                          nullable: true
                                          type: string
                                        port:
                                          description: As in a Pod.
                                          maximum: 65535.0
                                          minimum: 1.0
                                          x-kubernetes-int-or-string: true
                                        scheme:
                                          description: As in a Pod.
                                          nullable: true
                                          type: string
                                      required:
                                      - port
                                      type: object
                                    sleep:
                                      description: As in a Pod.
                                      nullable: true
                                      properties:
                                        seconds:
                                          description: As in a Pod.
                                          format: int64
                                          type: integer
                                      required:
                                      - seconds
                                      type: object
                                    tcpSocket:
                                      description: As in a Pod.
                                      nullable: true
                                      properties:
                                        host:
                                          description: As in a Pod.
                                          nullable: true
                                          type: string
                                        port:
                                          description: As in a Pod.
                                          maximum: 65535.0
                                          minimum: 1.0
                                          x-kubernetes-int-or-string: true
                                      required:
                                      - port
                                      type: object
                                  type: object
                                stopSignal:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                              type: object
                            livenessProbe:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                exec:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    command:
                                      description: As in a Pod.
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                  type: object
                                failureThreshold:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                                grpc:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    port:
                                      description: As in a Pod.
                                      format: int32
                                      maximum: 2147483647.0
                                      minimum: -2147483648.0
                                      type: integer
                                    service:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                  required:
                                  - port
                                  type: object
                                httpGet:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    host:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                    httpHeaders:
                                      description: As in a Pod.
                                      items:
                                        description: As in a Pod.
                                        properties:
                                          name:
                                            description: As in a Pod.
                                            type: string
                                          value:
                                            description: As in a Pod.
                                            type: string
                                        required:
                                        - name
                                        - value
                                        type: object
                                      nullable: true
                                      type: array
                                    path:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                    port:
                                      description: As in a Pod.
                                      maximum: 65535.0
                                      minimum: 1.0
                                      x-kubernetes-int-or-string: true
                                    scheme:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                  required:
                                  - port
                                  type: object
                                initialDelaySeconds:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                                periodSeconds:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                                successThreshold:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                                tcpSocket:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    host:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                    port:
                                      description: As in a Pod.
                                      maximum: 65535.0
                                      minimum: 1.0
                                      x-kubernetes-int-or-string: true
                                  required:
                                  - port
                                  type: object
                                terminationGracePeriodSeconds:
                                  description: As in a Pod.
                                  format: int64
                                  nullable: true
                                  type: integer
                                timeoutSeconds:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                              type: object
                            name:
                              description: As in a Pod.
                              type: string
                            ports:
                              description: As in a Pod.
                              items:
                                description: As in a Pod.
                                properties:
                                  containerPort:
                                    description: As in a Pod.
                                    format: int32
                                    maximum: 2147483647.0
                                    minimum: -2147483648.0
                                    type: integer
                                  hostIP:
                                    description: As in a Pod.
                                    nullable: true
                                    type: string
                                  hostPort:
                                    description: As in a Pod.
                                    format: int32
                                    maximum: 2147483647.0
                                    minimum: -2147483648.0
                                    nullable: true
                                    type: integer
                                  name:
                                    description: As in a Pod.
                                    nullable: true
                                    type: string
                                  protocol:
                                    description: As in a Pod.
                                    nullable: true
                                    type: string
                                required:
                                - containerPort
                                type: object
                              nullable: true
                              type: array
                            readinessProbe:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                exec:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    command:
                                      description: As in a Pod.
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                  type: object
                                failureThreshold:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                                grpc:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    port:
                                      description: As in a Pod.
                                      format: int32
                                      maximum: 2147483647.0
                                      minimum: -2147483648.0
                                      type: integer
                                    service:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                  required:
                                  - port
                                  type: object
                                httpGet:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    host:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                    httpHeaders:
                                      description: As in a Pod.
                                      items:
                                        description: As in a Pod.
                                        properties:
                                          name:
                                            description: As in a Pod.
                                            type: string
                                          value:
                                            description: As in a Pod.
                                            type: string
                                        required:
                                        - name
                                        - value
                                        type: object
                                      nullable: true
                                      type: array
                                    path:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                    port:
                                      description: As in a Pod.
                                      maximum: 65535.0
                                      minimum: 1.0
                                      x-kubernetes-int-or-string: true
                                    scheme:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                  required:
                                  - port
                                  type: object
                                initialDelaySeconds:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                                periodSeconds:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                                successThreshold:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                                tcpSocket:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    host:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                    port:
                                      description: As in a Pod.
                                      maximum: 65535.0
                                      minimum: 1.0
                                      x-kubernetes-int-or-string: true
                                  required:
                                  - port
                                  type: object
                                terminationGracePeriodSeconds:
                                  description: As in a Pod.
                                  format: int64
                                  nullable: true
                                  type: integer
                                timeoutSeconds:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                              type: object
                            resizePolicy:
                              description: As in a Pod.
                              items:
                                description: As in a Pod.
                                properties:
                                  resourceName:
                                    description: As in a Pod.
                                    type: string
                                  restartPolicy:
                                    description: As in a Pod.
                                    type: string
                                required:
                                - resourceName
                                - restartPolicy
                                type: object
                              nullable: true
                              type: array
                            resources:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                claims:
                                  description: As in a Pod.
                                  items:
                                    description: As in a Pod.
                                    properties:
                                      name:
                                        description: As in a Pod.
                                        type: string
                                      request:
                                        description: As in a Pod.
                                        nullable: true
                                        type: string
                                    required:
                                    - name
                                    type: object
                                  nullable: true
                                  type: array
                                limits:
                                  additionalProperties:
                                    description: As in a Pod.
                                    x-kubernetes-int-or-string: true
                                  description: As in a Pod.
                                  nullable: true
                                  type: object
                                requests:
                                  additionalProperties:
                                    description: As in a Pod.
                                    x-kubernetes-int-or-string: true
                                  description: As in a Pod.
                                  nullable: true
                                  type: object
                              type: object
                            restartPolicy:
                              description: As in a Pod.
                              nullable: true
                              type: string
                            securityContext:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                allowPrivilegeEscalation:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                appArmorProfile:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    localhostProfile:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                    type:
                                      description: As in a Pod.
                                      type: string
                                  required:
                                  - type
                                  type: object
                                capabilities:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    add:
                                      description: As in a Pod.
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                    drop:
                                      description: As in a Pod.
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                  type: object
                                privileged:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                procMount:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                readOnlyRootFilesystem:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                runAsGroup:
                                  description: As in a Pod.
                                  format: int64
                                  nullable: true
                                  type: integer
                                runAsNonRoot:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                runAsUser:
                                  description: As in a Pod.
                                  format: int64
                                  nullable: true
                                  type: integer
                                seLinuxOptions:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    level:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                    role:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                    type:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                    user:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                  type: object
                                seccompProfile:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    localhostProfile:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                    type:
                                      description: As in a Pod.
                                      type: string
                                  required:
                                  - type
                                  type: object
                                windowsOptions:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    gmsaCredentialSpec:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                    gmsaCredentialSpecName:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                    hostProcess:
                                      description: As in a Pod.
                                      nullable: true
                                      type: boolean
                                    runAsUserName:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                  type: object
                              type: object
                            startupProbe:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                exec:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    command:
                                      description: As in a Pod.
                                      items:
                                        type: string
                                      nullable: true
                                      type: array
                                  type: object
                                failureThreshold:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                                grpc:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    port:
                                      description: As in a Pod.
                                      format: int32
                                      maximum: 2147483647.0
                                      minimum: -2147483648.0
                                      type: integer
                                    service:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                  required:
                                  - port
                                  type: object
                                httpGet:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    host:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                    httpHeaders:
                                      description: As in a Pod.
                                      items:
                                        description: As in a Pod.
                                        properties:
                                          name:
                                            description: As in a Pod.
                                            type: string
                                          value:
                                            description: As in a Pod.
                                            type: string
                                        required:
                                        - name
                                        - value
                                        type: object
                                      nullable: true
                                      type: array
                                    path:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                    port:
                                      description: As in a Pod.
                                      maximum: 65535.0
                                      minimum: 1.0
                                      x-kubernetes-int-or-string: true
                                    scheme:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                  required:
                                  - port
                                  type: object
                                initialDelaySeconds:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                                periodSeconds:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                                successThreshold:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                                tcpSocket:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    host:
                                      description: As in a Pod.
                                      nullable: true
                                      type: string
                                    port:
                                      description: As in a Pod.
                                      maximum: 65535.0
                                      minimum: 1.0
                                      x-kubernetes-int-or-string: true
                                  required:
                                  - port
                                  type: object
                                terminationGracePeriodSeconds:
                                  description: As in a Pod.
                                  format: int64
                                  nullable: true
                                  type: integer
                                timeoutSeconds:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                              type: object
                            stdin:
                              description: As in a Pod.
                              nullable: true
                              type: boolean
                            stdinOnce:
                              description: As in a Pod.
                              nullable: true
                              type: boolean
                            terminationMessagePath:
                              description: As in a Pod.
                              nullable: true
                              type: string
                            terminationMessagePolicy:
                              description: As in a Pod.
                              nullable: true
                              type: string
                            tty:
                              description: As in a Pod.
                              nullable: true
                              type: boolean
                            volumeDevices:
                              description: As in a Pod.
                              items:
                                description: As in a Pod.
                                properties:
                                  devicePath:
                                    description: As in a Pod.
                                    type: string
                                  name:
                                    description: As in a Pod.
                                    type: string
                                required:
                                - devicePath
                                - name
                                type: object
                              nullable: true
                              type: array
                            volumeMounts:
                              description: As in a Pod.
                              items:
                                description: As in a Pod.
                                properties:
                                  mountPath:
                                    description: As in a Pod.
                                    type: string
                                  mountPropagation:
                                    description: As in a Pod.
                                    nullable: true
                                    type: string
                                  name:
                                    description: As in a Pod.
                                    type: string
                                  readOnly:
                                    description: As in a Pod.
                                    nullable: true
                                    type: boolean
                                  recursiveReadOnly:
                                    description: As in a Pod.
                                    nullable: true
                                    type: string
                                  subPath:
                                    description: As in a Pod.
                                    nullable: true
                                    type: string
                                  subPathExpr:
                                    description: As in a Pod.
                                    nullable: true
                                    type: string
                                required:
                                - mountPath
                                - name
                                type: object
                              nullable: true
                              type: array
                            workingDir:
                              description: As in a Pod.
                              nullable: true
                              type: string
                          required:
                          - name
                          type: object
                        nullable: true
                        type: array
                      labels:
                        additionalProperties:
                          type: string
                        description: Labels for each pod.
                        nullable: true
                        type: object
                      nodeSelector:
                        additionalProperties:
                          type: string
                        description: As in a Pod.
                        nullable: true
                        type: object
                      priorityClassName:
                        description: As in a Pod.
                        nullable: true
                        type: string
                      securityContext:
                        description: |-
                          As in a Pod, over defaults that meet Pod Security restricted, with user and fsGroup 1000. An empty object
                          leaves the ids to the platform.
                        nullable: true
                        properties:
                          appArmorProfile:
                            description: As in a Pod.
                            nullable: true
                            properties:
                              localhostProfile:
                                description: As in a Pod.
                                nullable: true
                                type: string
                              type:
                                description: As in a Pod.
                                type: string
                            required:
                            - type
                            type: object
                          fsGroup:
                            description: As in a Pod.
                            format: int64
                            nullable: true
                            type: integer
                          fsGroupChangePolicy:
                            description: As in a Pod.
                            nullable: true
                            type: string
                          runAsGroup:
                            description: As in a Pod.
                            format: int64
                            nullable: true
                            type: integer
                          runAsNonRoot:
                            description: As in a Pod.
                            nullable: true
                            type: boolean
                          runAsUser:
                            description: As in a Pod.
                            format: int64
                            nullable: true
                            type: integer
                          seLinuxChangePolicy:
                            description: As in a Pod.
                            nullable: true
                            type: string
                          seLinuxOptions:
                            description: As in a Pod.
                            nullable: true
                            properties:
                              level:
                                description: As in a Pod.
                                nullable: true
                                type: string
                              role:
                                description: As in a Pod.
                                nullable: true
                                type: string
                              type:
                                description: As in a Pod.
                                nullable: true
                                type: string
                              user:
                                description: As in a Pod.
                                nullable: true
                                type: string
                            type: object
                          seccompProfile:
                            description: As in a Pod.
                            nullable: true
                            properties:
                              localhostProfile:
                                description: As in a Pod.
                                nullable: true
                                type: string
                              type:
                                description: As in a Pod.
                                type: string
                            required:
                            - type
                            type: object
                          supplementalGroups:
                            description: As in a Pod.
                            items:
                              format: int64
                              type: integer
                            nullable: true
                            type: array
                          supplementalGroupsPolicy:
                            description: As in a Pod.
                            nullable: true
                            type: string
                          sysctls:
                            description: As in a Pod.
                            items:
                              description: As in a Pod.
                              properties:
                                name:
                                  description: As in a Pod.
                                  type: string
                                value:
                                  description: As in a Pod.
                                  type: string
                              required:
                              - name
                              - value
                              type: object
                            nullable: true
                            type: array
                          windowsOptions:
                            description: As in a Pod.
                            nullable: true
                            properties:
                              gmsaCredentialSpec:
                                description: As in a Pod.
                                nullable: true
                                type: string
                              gmsaCredentialSpecName:
                                description: As in a Pod.
                                nullable: true
                                type: string
                              hostProcess:
                                description: As in a Pod.
                                nullable: true
                                type: boolean
                              runAsUserName:
                                description: As in a Pod.
                                nullable: true
                                type: string
                            type: object
                        type: object
                      terminationGracePeriodSeconds:
                        description: |-
                          How long Kafka may take to stop before it is killed. The default is 30. A broker that is killed recovers its
                          logs at the next start, so give large ones more.
                        format: int64
                        maximum: 86400.0
                        minimum: 1.0
                        nullable: true
                        type: integer
                      tolerations:
                        description: As in a Pod.
                        items:
                          description: As in a Pod.
                          properties:
                            effect:
                              description: As in a Pod.
                              nullable: true
                              type: string
                            key:
                              description: As in a Pod.
                              nullable: true
                              type: string
                            operator:
                              description: As in a Pod.
                              nullable: true
                              type: string
                            tolerationSeconds:
                              description: As in a Pod.
                              format: int64
                              nullable: true
                              type: integer
                            value:
                              description: As in a Pod.
                              nullable: true
                              type: string
                          type: object
                        nullable: true
                        type: array
                      topologySpreadConstraints:
                        description: >-
                          As in a Pod. It replaces the default, which spreads the group over nodes and
                          zones where that is possible.
                        items:
                          description: As in a Pod.
                          properties:
                            labelSelector:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                matchExpressions:
                                  description: As in a Pod.
                                  items:
                                    description: As in a Pod.
                                    properties:
                                      key:
                                        description: As in a Pod.
                                        type: string
                                      operator:
                                        description: As in a Pod.
                                        type: string
                                      values:
                                        description: As in a Pod.
                                        items:
                                          type: string
                                        nullable: true
                                        type: array
                                    required:
                                    - key
                                    - operator
                                    type: object
                                  nullable: true
                                  type: array
                                matchLabels:
                                  additionalProperties:
                                    type: string
                                  description: As in a Pod.
                                  nullable: true
                                  type: object
                              type: object
                            matchLabelKeys:
                              description: As in a Pod.
                              items:
                                type: string
                              nullable: true
                              type: array
                            maxSkew:
                              description: As in a Pod.
                              format: int32
                              maximum: 2147483647.0
                              minimum: -2147483648.0
                              type: integer
                            minDomains:
                              description: As in a Pod.
                              format: int32
                              maximum: 2147483647.0
                              minimum: -2147483648.0
                              nullable: true
                              type: integer
                            nodeAffinityPolicy:
                              description: As in a Pod.
                              nullable: true
                              type: string
                            nodeTaintsPolicy:
                              description: As in a Pod.
                              nullable: true
                              type: string
                            topologyKey:
                              description: As in a Pod.
                              type: string
                            whenUnsatisfiable:
                              description: As in a Pod.
                              type: string
                          required:
                          - maxSkew
                          - topologyKey
                          - whenUnsatisfiable
                          type: object
                        nullable: true
                        type: array
                      volumeMounts:
                        description: More mounts for Kafka's container.
                        items:
                          description: As in a Pod.
                          properties:
                            mountPath:
                              description: As in a Pod.
                              type: string
                            mountPropagation:
                              description: As in a Pod.
                              nullable: true
                              type: string
                            name:
                              description: As in a Pod.
                              type: string
                            readOnly:
                              description: As in a Pod.
                              nullable: true
                              type: boolean
                            recursiveReadOnly:
                              description: As in a Pod.
                              nullable: true
                              type: string
                            subPath:
                              description: As in a Pod.
                              nullable: true
                              type: string
                            subPathExpr:
                              description: As in a Pod.
                              nullable: true
                              type: string
                          required:
                          - mountPath
                          - name
                          type: object
                        nullable: true
                        type: array
                      volumes:
                        description: More volumes.
                        items:
                          description: As in a Pod.
                          properties:
                            awsElasticBlockStore:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                fsType:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                partition:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                                readOnly:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                volumeID:
                                  description: As in a Pod.
                                  type: string
                              required:
                              - volumeID
                              type: object
                            azureDisk:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                cachingMode:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                diskName:
                                  description: As in a Pod.
                                  type: string
                                diskURI:
                                  description: As in a Pod.
                                  type: string
                                fsType:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                kind:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                readOnly:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                              required:
                              - diskName
                              - diskURI
                              type: object
                            azureFile:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                readOnly:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                secretName:
                                  description: As in a Pod.
                                  type: string
                                shareName:
                                  description: As in a Pod.
                                  type: string
                              required:
                              - secretName
                              - shareName
                              type: object
                            cephfs:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                monitors:
                                  description: As in a Pod.
                                  items:
                                    type: string
                                  type: array
                                path:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                readOnly:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                secretFile:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                secretRef:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    name:
                                      description: As in a Pod.
                                      type: string
                                  required:
                                  - name
                                  type: object
                                user:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                              required:
                              - monitors
                              type: object
                            cinder:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                fsType:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                readOnly:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                secretRef:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    name:
                                      description: As in a Pod.
                                      type: string
                                  required:
                                  - name
                                  type: object
                                volumeID:
                                  description: As in a Pod.
                                  type: string
                              required:
                              - volumeID
                              type: object
                            configMap:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                defaultMode:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                                items:
                                  description: As in a Pod.
                                  items:
                                    description: As in a Pod.
                                    properties:
                                      key:
                                        description: As in a Pod.
                                        type: string
                                      mode:
                                        description: As in a Pod.
                                        format: int32
                                        maximum: 2147483647.0
                                        minimum: -2147483648.0
                                        nullable: true
                                        type: integer
                                      path:
                                        description: As in a Pod.
                                        type: string
                                    required:
                                    - key
                                    - path
                                    type: object
                                  nullable: true
                                  type: array
                                name:
                                  description: As in a Pod.
                                  type: string
                                optional:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                              required:
                              - name
                              type: object
                            csi:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                driver:
                                  description: As in a Pod.
                                  type: string
                                fsType:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                nodePublishSecretRef:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    name:
                                      description: As in a Pod.
                                      type: string
                                  required:
                                  - name
                                  type: object
                                readOnly:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                volumeAttributes:
                                  additionalProperties:
                                    type: string
                                  description: As in a Pod.
                                  nullable: true
                                  type: object
                              required:
                              - driver
                              type: object
                            downwardAPI:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                defaultMode:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                                items:
                                  description: As in a Pod.
                                  items:
                                    description: As in a Pod.
                                    properties:
                                      fieldRef:
                                        description: As in a Pod.
                                        nullable: true
                                        properties:
                                          apiVersion:
                                            description: As in a Pod.
                                            nullable: true
                                            type: string
                                          fieldPath:
                                            description: As in a Pod.
                                            type: string
                                        required:
                                        - fieldPath
                                        type: object
                                      mode:
                                        description: As in a Pod.
                                        format: int32
                                        maximum: 2147483647.0
                                        minimum: -2147483648.0
                                        nullable: true
                                        type: integer
                                      path:
                                        description: As in a Pod.
                                        type: string
                                      resourceFieldRef:
                                        description: As in a Pod.
                                        nullable: true
                                        properties:
                                          containerName:
                                            description: As in a Pod.
                                            nullable: true
                                            type: string
                                          divisor:
                                            description: As in a Pod.
                                            nullable: true
                                            x-kubernetes-int-or-string: true
                                          resource:
                                            description: As in a Pod.
                                            type: string
                                        required:
                                        - resource
                                        type: object
                                    required:
                                    - path
                                    type: object
                                  nullable: true
                                  type: array
                              type: object
                            emptyDir:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                medium:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                sizeLimit:
                                  description: As in a Pod.
                                  nullable: true
                                  x-kubernetes-int-or-string: true
                              type: object
                            ephemeral:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                volumeClaimTemplate:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    metadata:
                                      description: As in a Pod.
                                      nullable: true
                                      properties:
                                        annotations:
                                          additionalProperties:
                                            type: string
                                          description: As in a Pod.
                                          nullable: true
                                          type: object
                                        labels:
                                          additionalProperties:
                                            type: string
                                          description: As in a Pod.
                                          nullable: true
                                          type: object
                                      type: object
                                    spec:
                                      description: As in a Pod.
                                      properties:
                                        accessModes:
                                          description: As in a Pod.
                                          items:
                                            type: string
                                          nullable: true
                                          type: array
                                        dataSource:
                                          description: As in a Pod.
                                          nullable: true
                                          properties:
                                            apiGroup:
                                              description: As in a Pod.
                                              nullable: true
                                              type: string
                                            kind:
                                              description: As in a Pod.
                                              type: string
                                            name:
                                              description: As in a Pod.
                                              type: string
                                          required:
                                          - kind
                                          - name
                                          type: object
                                        dataSourceRef:
                                          description: As in a Pod.
                                          nullable: true
                                          properties:
                                            apiGroup:
                                              description: As in a Pod.
                                              nullable: true
                                              type: string
                                            kind:
                                              description: As in a Pod.
                                              type: string
                                            name:
                                              description: As in a Pod.
                                              type: string
                                            namespace:
                                              description: As in a Pod.
                                              nullable: true
                                              type: string
                                          required:
                                          - kind
                                          - name
                                          type: object
                                        resources:
                                          description: As in a Pod.
                                          nullable: true
                                          properties:
                                            limits:
                                              additionalProperties:
                                                description: As in a Pod.
                                                x-kubernetes-int-or-string: true
                                              description: As in a Pod.
                                              nullable: true
                                              type: object
                                            requests:
                                              additionalProperties:
                                                description: As in a Pod.
                                                x-kubernetes-int-or-string: true
                                              description: As in a Pod.
                                              nullable: true
                                              type: object
                                          type: object
                                        selector:
                                          description: As in a Pod.
                                          nullable: true
                                          properties:
                                            matchExpressions:
                                              description: As in a Pod.
                                              items:
                                                description: As in a Pod.
                                                properties:
                                                  key:
                                                    description: As in a Pod.
                                                    type: string
                                                  operator:
                                                    description: As in a Pod.
                                                    type: string
                                                  values:
                                                    description: As in a Pod.
                                                    items:
                                                      type: string
                                                    nullable: true
                                                    type: array
                                                required:
                                                - key
                                                - operator
                                                type: object
                                              nullable: true
                                              type: array
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              description: As in a Pod.
                                              nullable: true
                                              type: object
                                          type: object
                                        storageClassName:
                                          description: As in a Pod.
                                          nullable: true
                                          type: string
                                        volumeAttributesClassName:
                                          description: As in a Pod.
                                          nullable: true
                                          type: string
                                        volumeMode:
                                          description: As in a Pod.
                                          nullable: true
                                          type: string
                                        volumeName:
                                          description: As in a Pod.
                                          nullable: true
                                          type: string
                                      type: object
                                  required:
                                  - spec
                                  type: object
                              type: object
                            fc:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                fsType:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                lun:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                                readOnly:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                targetWWNs:
                                  description: As in a Pod.
                                  items:
                                    type: string
                                  nullable: true
                                  type: array
                                wwids:
                                  description: As in a Pod.
                                  items:
                                    type: string
                                  nullable: true
                                  type: array
                              type: object
                            flexVolume:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                driver:
                                  description: As in a Pod.
                                  type: string
                                fsType:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                options:
                                  additionalProperties:
                                    type: string
                                  description: As in a Pod.
                                  nullable: true
                                  type: object
                                readOnly:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                secretRef:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    name:
                                      description: As in a Pod.
                                      type: string
                                  required:
                                  - name
                                  type: object
                              required:
                              - driver
                              type: object
                            flocker:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                datasetName:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                datasetUUID:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                              type: object
                            gcePersistentDisk:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                fsType:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                partition:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                                pdName:
                                  description: As in a Pod.
                                  type: string
                                readOnly:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                              required:
                              - pdName
                              type: object
                            gitRepo:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                directory:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                repository:
                                  description: As in a Pod.
                                  type: string
                                revision:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                              required:
                              - repository
                              type: object
                            glusterfs:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                endpoints:
                                  description: As in a Pod.
                                  type: string
                                path:
                                  description: As in a Pod.
                                  type: string
                                readOnly:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                              required:
                              - endpoints
                              - path
                              type: object
                            hostPath:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                path:
                                  description: As in a Pod.
                                  type: string
                                type:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                              required:
                              - path
                              type: object
                            image:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                pullPolicy:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                reference:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                              type: object
                            iscsi:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                chapAuthDiscovery:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                chapAuthSession:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                fsType:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                initiatorName:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                iqn:
                                  description: As in a Pod.
                                  type: string
                                iscsiInterface:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                lun:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  type: integer
                                portals:
                                  description: As in a Pod.
                                  items:
                                    type: string
                                  nullable: true
                                  type: array
                                readOnly:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                secretRef:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    name:
                                      description: As in a Pod.
                                      type: string
                                  required:
                                  - name
                                  type: object
                                targetPortal:
                                  description: As in a Pod.
                                  type: string
                              required:
                              - iqn
                              - lun
                              - targetPortal
                              type: object
                            name:
                              description: As in a Pod.
                              type: string
                            nfs:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                path:
                                  description: As in a Pod.
                                  type: string
                                readOnly:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                server:
                                  description: As in a Pod.
                                  type: string
                              required:
                              - path
                              - server
                              type: object
                            persistentVolumeClaim:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                claimName:
                                  description: As in a Pod.
                                  type: string
                                readOnly:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                              required:
                              - claimName
                              type: object
                            photonPersistentDisk:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                fsType:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                pdID:
                                  description: As in a Pod.
                                  type: string
                              required:
                              - pdID
                              type: object
                            portworxVolume:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                fsType:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                readOnly:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                volumeID:
                                  description: As in a Pod.
                                  type: string
                              required:
                              - volumeID
                              type: object
                            projected:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                defaultMode:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                                sources:
                                  description: As in a Pod.
                                  items:
                                    description: As in a Pod.
                                    properties:
                                      clusterTrustBundle:
                                        description: As in a Pod.
                                        nullable: true
                                        properties:
                                          labelSelector:
                                            description: As in a Pod.
                                            nullable: true
                                            properties:
                                              matchExpressions:
                                                description: As in a Pod.
                                                items:
                                                  description: As in a Pod.
                                                  properties:
                                                    key:
                                                      description: As in a Pod.
                                                      type: string
                                                    operator:
                                                      description: As in a Pod.
                                                      type: string
                                                    values:
                                                      description: As in a Pod.
                                                      items:
                                                        type: string
                                                      nullable: true
                                                      type: array
                                                  required:
                                                  - key
                                                  - operator
                                                  type: object
                                                nullable: true
                                                type: array
                                              matchLabels:
                                                additionalProperties:
                                                  type: string
                                                description: As in a Pod.
                                                nullable: true
                                                type: object
                                            type: object
                                          name:
                                            description: As in a Pod.
                                            nullable: true
                                            type: string
                                          optional:
                                            description: As in a Pod.
                                            nullable: true
                                            type: boolean
                                          path:
                                            description: As in a Pod.
                                            type: string
                                          signerName:
                                            description: As in a Pod.
                                            nullable: true
                                            type: string
                                        required:
                                        - path
                                        type: object
                                      configMap:
                                        description: As in a Pod.
                                        nullable: true
                                        properties:
                                          items:
                                            description: As in a Pod.
                                            items:
                                              description: As in a Pod.
                                              properties:
                                                key:
                                                  description: As in a Pod.
                                                  type: string
                                                mode:
                                                  description: As in a Pod.
                                                  format: int32
                                                  maximum: 2147483647.0
                                                  minimum: -2147483648.0
                                                  nullable: true
                                                  type: integer
                                                path:
                                                  description: As in a Pod.
                                                  type: string
                                              required:
                                              - key
                                              - path
                                              type: object
                                            nullable: true
                                            type: array
                                          name:
                                            description: As in a Pod.
                                            type: string
                                          optional:
                                            description: As in a Pod.
                                            nullable: true
                                            type: boolean
                                        required:
                                        - name
                                        type: object
                                      downwardAPI:
                                        description: As in a Pod.
                                        nullable: true
                                        properties:
                                          items:
                                            description: As in a Pod.
                                            items:
                                              description: As in a Pod.
                                              properties:
                                                fieldRef:
                                                  description: As in a Pod.
                                                  nullable: true
                                                  properties:
                                                    apiVersion:
                                                      description: As in a Pod.
                                                      nullable: true
                                                      type: string
                                                    fieldPath:
                                                      description: As in a Pod.
                                                      type: string
                                                  required:
                                                  - fieldPath
                                                  type: object
                                                mode:
                                                  description: As in a Pod.
                                                  format: int32
                                                  maximum: 2147483647.0
                                                  minimum: -2147483648.0
                                                  nullable: true
                                                  type: integer
                                                path:
                                                  description: As in a Pod.
                                                  type: string
                                                resourceFieldRef:
                                                  description: As in a Pod.
                                                  nullable: true
                                                  properties:
                                                    containerName:
                                                      description: As in a Pod.
                                                      nullable: true
                                                      type: string
                                                    divisor:
                                                      description: As in a Pod.
                                                      nullable: true
                                                      x-kubernetes-int-or-string: true
                                                    resource:
                                                      description: As in a Pod.
                                                      type: string
                                                  required:
                                                  - resource
                                                  type: object
                                              required:
                                              - path
                                              type: object
                                            nullable: true
                                            type: array
                                        type: object
                                      secret:
                                        description: As in a Pod.
                                        nullable: true
                                        properties:
                                          items:
                                            description: As in a Pod.
                                            items:
                                              description: As in a Pod.
                                              properties:
                                                key:
                                                  description: As in a Pod.
                                                  type: string
                                                mode:
                                                  description: As in a Pod.
                                                  format: int32
                                                  maximum: 2147483647.0
                                                  minimum: -2147483648.0
                                                  nullable: true
                                                  type: integer
                                                path:
                                                  description: As in a Pod.
                                                  type: string
                                              required:
                                              - key
                                              - path
                                              type: object
                                            nullable: true
                                            type: array
                                          name:
                                            description: As in a Pod.
                                            type: string
                                          optional:
                                            description: As in a Pod.
                                            nullable: true
                                            type: boolean
                                        required:
                                        - name
                                        type: object
                                      serviceAccountToken:
                                        description: As in a Pod.
                                        nullable: true
                                        properties:
                                          audience:
                                            description: As in a Pod.
                                            nullable: true
                                            type: string
                                          expirationSeconds:
                                            description: As in a Pod.
                                            format: int64
                                            nullable: true
                                            type: integer
                                          path:
                                            description: As in a Pod.
                                            type: string
                                        required:
                                        - path
                                        type: object
                                    type: object
                                  nullable: true
                                  type: array
                              type: object
                            quobyte:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                group:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                readOnly:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                registry:
                                  description: As in a Pod.
                                  type: string
                                tenant:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                user:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                volume:
                                  description: As in a Pod.
                                  type: string
                              required:
                              - registry
                              - volume
                              type: object
                            rbd:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                fsType:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                image:
                                  description: As in a Pod.
                                  type: string
                                keyring:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                monitors:
                                  description: As in a Pod.
                                  items:
                                    type: string
                                  type: array
                                pool:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                readOnly:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                secretRef:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    name:
                                      description: As in a Pod.
                                      type: string
                                  required:
                                  - name
                                  type: object
                                user:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                              required:
                              - image
                              - monitors
                              type: object
                            scaleIO:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                fsType:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                gateway:
                                  description: As in a Pod.
                                  type: string
                                protectionDomain:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                readOnly:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                secretRef:
                                  description: As in a Pod.
                                  properties:
                                    name:
                                      description: As in a Pod.
                                      type: string
                                  required:
                                  - name
                                  type: object
                                sslEnabled:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                storageMode:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                storagePool:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                system:
                                  description: As in a Pod.
                                  type: string
                                volumeName:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                              required:
                              - gateway
                              - secretRef
                              - system
                              type: object
                            secret:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                defaultMode:
                                  description: As in a Pod.
                                  format: int32
                                  maximum: 2147483647.0
                                  minimum: -2147483648.0
                                  nullable: true
                                  type: integer
                                items:
                                  description: As in a Pod.
                                  items:
                                    description: As in a Pod.
                                    properties:
                                      key:
                                        description: As in a Pod.
                                        type: string
                                      mode:
                                        description: As in a Pod.
                                        format: int32
                                        maximum: 2147483647.0
                                        minimum: -2147483648.0
                                        nullable: true
                                        type: integer
                                      path:
                                        description: As in a Pod.
                                        type: string
                                    required:
                                    - key
                                    - path
                                    type: object
                                  nullable: true
                                  type: array
                                optional:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                secretName:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                              type: object
                            storageos:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                fsType:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                readOnly:
                                  description: As in a Pod.
                                  nullable: true
                                  type: boolean
                                secretRef:
                                  description: As in a Pod.
                                  nullable: true
                                  properties:
                                    name:
                                      description: As in a Pod.
                                      type: string
                                  required:
                                  - name
                                  type: object
                                volumeName:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                volumeNamespace:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                              type: object
                            vsphereVolume:
                              description: As in a Pod.
                              nullable: true
                              properties:
                                fsType:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                storagePolicyID:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                storagePolicyName:
                                  description: As in a Pod.
                                  nullable: true
                                  type: string
                                volumePath:
                                  description: As in a Pod.
                                  type: string
                              required:
                              - volumePath
                              type: object
                          required:
                          - name
                          type: object
                        nullable: true
                        type: array
                    type: object
                  replicas:
                    default: 3
                    description: "How many controllers to run: 1, 3 or 5. The number can grow, but not shrink."
                    enum:
                    - 1
                    - 3
                    - 5
                    format: uint32
                    minimum: 0.0
                    type: integer
                  resources:
                    description: |-
                      The resources of Kafka's container. The default is a request for 1Gi of memory. The heap is half the memory
                      limit, or else half the request.
                    nullable: true
                    properties:
                      claims:
                        description: As in a Pod.
                        items:
                          description: As in a Pod.
                          properties:
                            name:
                              description: As in a Pod.
                              type: string
                            request:
                              description: As in a Pod.
                              nullable: true
                              type: string
                          required:
                          - name
                          type: object
                        nullable: true
                        type: array
                      limits:
                        additionalProperties:
                          description: As in a Pod.
                          x-kubernetes-int-or-string: true
                        description: As in a Pod.
                        nullable: true
                        type: object
                      requests:
                        additionalProperties:
                          description: As in a Pod.
                          x-kubernetes-int-or-string: true
                        description: As in a Pod.
                        nullable: true
                        type: object
                    type: object
                  storage:
                    default:
                      size: 10Gi
                    description: Each controller's volume. The default size is 10Gi.
                    properties:
                      deletionPolicy:
                        description: |-
                          What becomes of the claims when the KafkaCluster is deleted. Retain, the default, keeps them. Delete deletes
                          them, and the data.
                        enum:
                        - Retain
                        - Delete
                        - null
                        nullable: true
                        type: string
                      size:
                        description: >-
                          The size of each volume. It can grow if the storage class allows that, and
                          cannot shrink.
                        minimum: 1.0
                        pattern: ^([1-9][0-9]{0,14}(\.[0-9]{1,9})?|0\.[0-9]{0,8}[1-9])([KMGTP]i|[kMGTP])?$
                        x-kubernetes-int-or-string: true
                      storageClassName:
                        description: >-
                          The storage class of new claims. Those that exist keep theirs. Left out, it is
                          the default class.
                        maxLength: 253
                        nullable: true
                        pattern: ^([a-z0-9]([-a-z0-9.]*[a-z0-9])?)?$
                        type: string
                    required:
                    - size
                    type: object
                type: object
              external:
                description: >-
                  A Kafka that runs elsewhere, in place of brokers. The operator then manages
                  only its topics and users.
                nullable: true
                properties:
                  bootstrapServers:
                    description: The brokers, as host:port, separated by commas.
                    maxLength: 4096
                    minLength: 1
                    type: string
                  secretName:
                    description: |-
                      A Secret in this namespace with an administrator's credentials. It must carry the label
                      kafka.ottla.dev/external: "true". Left out: plaintext, with no authentication.
                    maxLength: 253
                    minLength: 1
                    nullable: true
                    type: string
                  userBootstrapServers:
                    description: "The address for KafkaUsers' Secrets, if SCRAM is served at another. Default: bootstrapServers."
                    maxLength: 4096
                    minLength: 1
                    nullable: true
                    type: string
                required:
                - bootstrapServers
                type: object
              image:
                description: |-
                  The image, in place of `apache/kafka:<version>`. It needs sh, java and /opt/kafka/libs. Set version to what it
                  holds.
                maxLength: 512
                nullable: true
                pattern: ^[^\s]+$
                type: string
              listeners:
                description: |-
                  The ports for clients. The default is one named tls, on 9093, with TLS and client certificates. A change restarts
                  the brokers one at a time.
                items:
                  description: A port for clients.
                  properties:
                    authentication:
                      description: "How clients prove who they are. Default: by a certificate."
                      nullable: true
                      properties:
                        type:
                          description: "tls: a client certificate. scram-sha-512: a password. none: every client is User:ANONYMOUS."
                          enum:
                          - tls
                          - scram-sha-512
                          - none
                          type: string
                      required:
                      - type
                      type: object
                    name:
                      description: >-
                        Up to 11 lower-case letters and digits. "controller" and "internal" are
                        reserved.
                      maxLength: 11
                      pattern: ^[a-z][a-z0-9]*$
                      type: string
                    port:
                      description: 9090 and 9091 are reserved.
                      format: int32
                      maximum: 65535.0
                      minimum: 1024.0
                      type: integer
                    tls:
                      description: "Whether traffic is encrypted. Default: true."
                      nullable: true
                      type: boolean
                    type:
                      description: Internal, the default, is reached from within Kubernetes.
                      enum:
                      - Internal
                      - null
                      nullable: true
                      type: string
                  required:
                  - name
                  - port
                  type: object
                maxItems: 10
                minItems: 1
                nullable: true
                type: array
                x-kubernetes-validations:
                - message: two listeners have the same name
                  rule: self.all(l, self.exists_one(other, other.name == l.name))
                - message: two listeners have the same port
                  rule: self.all(l, self.exists_one(other, other.port == l.port))
                - message: the names controller and internal are reserved
                  rule: self.all(l, !(l.name in ['controller', 'internal']))
                - message: the ports 9090 and 9091 are reserved
                  rule: self.all(l, !(l.port in [9090, 9091]))
                - message: "with tls: false there are no client certificates; set authentication.type to scram-sha-512 or none"
                  rule: >-
                    self.all(l, !has(l.tls) || l.tls || has(l.authentication) &&
                    l.authentication.type != 'tls')
              metadataVersion:
                description: |-
                  The format of Kafka's metadata, such as "4.4" or 4.4-IV2. It is raised once every node can take it. Left out,
                  it stays as it is, since raising it can end the way back to an older version.
                maxLength: 16
                nullable: true
                pattern: ^[0-9]{1,3}\.[0-9]{1,3}(-IV[0-9]{1,2})?$
                type: string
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
                description: How replicas move between brokers.
                nullable: true
                properties:
                  throttle:
                    description: >-
                      The bytes a second that a broker may send or receive for replica moves. The
                      default is 50Mi.
                    minimum: 1.0
                    nullable: true
                    pattern: ^([1-9][0-9]{0,14}(\.[0-9]{1,9})?|0\.[0-9]{0,8}[1-9])([KMGTP]i|[kMGTP])?$
                    x-kubernetes-int-or-string: true
                type: object
              suspend:
                description: >-
                  Stops the operator from touching the nodes, and from renewing their
                  certificates. Topics and users go on.
                nullable: true
                type: boolean
              tenants:
                description: Other namespaces that may use this cluster. By default none may.
                items:
                  description: A namespace whose KafkaTopics and KafkaUsers may name this cluster.
                  properties:
                    clientsMayCreateTopics:
                      description: |-
                        Lets its users have Create, Delete, Alter and AlterConfigs under its prefixes, as Kafka Streams needs. What
                        clients create is counted, but cannot be refused.
                      nullable: true
                      type: boolean
                    maxPartitions:
                      description: "The most partitions that topics under its prefixes may have. Left out: only the cluster's limit."
                      format: int32
                      maximum: 2147483647.0
                      minimum: 0.0
                      nullable: true
                      type: integer
                    namespace:
                      description: The namespace.
                      maxLength: 63
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    prefixes:
                      description: >-
                        Its topics, consumer groups and transactional ids start with one of these. No
                        two prefixes may overlap.
                      items:
                        maxLength: 100
                        pattern: ^[a-zA-Z0-9][a-zA-Z0-9._-]*$
                        type: string
                      maxItems: 16
                      minItems: 1
                      type: array
                  required:
                  - namespace
                  - prefixes
                  type: object
                maxItems: 200
                nullable: true
                type: array
                x-kubernetes-list-map-keys:
                - namespace
                x-kubernetes-list-type: map
              version:
                description: |-
                  The version of Kafka, 4.1.0 or later. Changing it restarts the nodes one at a time. Left out, it is the
                  operator's default at creation and then stays: upgrading the operator never upgrades Kafka.
                maxLength: 16
                nullable: true
                pattern: ^[0-9]{1,3}\.[0-9]{1,3}\.[0-9]{1,3}$
                type: string
            type: object
            x-kubernetes-validations:
            - message: "spec.controllers cannot be added or removed: combined or dedicated controllers is fixed at creation"
              rule: has(self.controllers) == has(oldSelf.controllers)
            - message: >-
                set spec.brokers for a cluster that the operator runs, or spec.external for one
                that it does not, but not both
              rule: has(self.brokers) != has(self.external)
            - message: spec.external cannot be added or removed; create another KafkaCluster instead
              rule: has(self.external) == has(oldSelf.external)
            - message: >-
                beside spec.external, version, image, metadataVersion, controllers, listeners,
                authorization, certificates and clusterId would do nothing; remove them
              rule: "!has(self.external) || !(has(self.version) || has(self.image) || has(self.metadataVersion) || has(self.controllers) || has(self.listeners) || has(self.authorization) || has(self.certificates) || has(self.clusterId))"
            - message: >-
                spec.tenants needs spec.authorization.type simple, since none lets every client
                reach every topic
              rule: "!has(self.tenants) || size(self.tenants) == 0 || !has(self.authorization) || !has(self.authorization.type) || self.authorization.type != 'none'"
          status:
            default:
              observedGeneration: -1
            description: What the operator last saw.
            nullable: true
            properties:
              activeController:
                description: The id of the node that leads the quorum.
                format: int32
                nullable: true
                type: integer
              availableMetadataVersion:
                description: >-
                  A newer format that every node can take. Setting spec.metadataVersion to it
                  raises the format.
                nullable: true
                type: string
              bootstrapServers:
                description: Where clients connect to the first listener.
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
              listeners:
                description: The listeners that every broker serves.
                items:
                  description: A listener that the brokers serve.
                  properties:
                    bootstrapServers:
                      description: Where clients connect.
                      type: string
                    name:
                      description: Its name in the spec.
                      type: string
                  required:
                  - bootstrapServers
                  - name
                  type: object
                type: array
              metadataVersion:
                description: The format of Kafka's metadata.
                nullable: true
                type: string
              nodes:
                description: Every node.
                items:
                  properties:
                    diskUsedPercent:
                      description: >-
                        How full a broker's disk is. It moves in steps of at least 3, so that a busy
                        cluster's status is quiet.
                      format: uint32
                      minimum: 0.0
                      nullable: true
                      type: integer
                    id:
                      description: Kafka's node id.
                      format: int32
                      type: integer
                    pod:
                      description: The name of its pod.
                      type: string
                    state:
                      description: |-
                        Ready: Kafka reports it in every one of its roles. Starting: it runs, but is not there yet. Unresponsive: it
                        had started, but does not answer or keep up. Down: it does not run.
                      enum:
                      - Ready
                      - Starting
                      - Unresponsive
                      - Down
                      type: string
                    voter:
                      description: Whether it votes in the quorum.
                      type: boolean
                  required:
                  - id
                  - pod
                  - state
                  - voter
                  type: object
                type: array
              observedGeneration:
                description: The generation of the spec that this status is about.
                format: int64
                type: integer
              partitions:
                description: The budget of partitions.
                nullable: true
                properties:
                  limit:
                    description: How many the cluster takes.
                    format: uint64
                    minimum: 0.0
                    type: integer
                  unmanaged:
                    description: How many of those used belong to topics without a KafkaTopic.
                    format: uint64
                    minimum: 0.0
                    type: integer
                  used:
                    description: The partitions of every topic but Kafka's own.
                    format: uint64
                    minimum: 0.0
                    type: integer
                required:
                - limit
                - unmanaged
                - used
                type: object
              restart:
                description: The one restart that is under way.
                nullable: true
                properties:
                  node:
                    description: The node's id.
                    format: int32
                    type: integer
                  podUid:
                    description: The pod that is being replaced.
                    type: string
                  reason:
                    description: Why it restarts.
                    type: string
                  waitingFor:
                    description: What must happen before it goes on.
                    nullable: true
                    type: string
                required:
                - node
                - podUid
                - reason
                type: object
              tenants:
                description: What each tenant uses.
                items:
                  description: What a tenant uses.
                  properties:
                    maxPartitions:
                      description: The most that it may have.
                      format: uint32
                      minimum: 0.0
                      nullable: true
                      type: integer
                    namespace:
                      description: The namespace.
                      type: string
                    partitions:
                      description: The partitions of the topics under its prefixes.
                      format: uint64
                      minimum: 0.0
                      type: integer
                  required:
                  - namespace
                  - partitions
                  type: object
                type: array
              topicDefaults:
                description: What the brokers of an external cluster give a topic that asks for nothing else.
                nullable: true
                properties:
                  minIsr:
                    description: min.insync.replicas.
                    format: uint32
                    minimum: 0.0
                    type: integer
                  partitions:
                    description: num.partitions.
                    format: uint32
                    minimum: 0.0
                    type: integer
                  replicas:
                    description: default.replication.factor.
                    format: uint32
                    minimum: 0.0
                    type: integer
                required:
                - minIsr
                - partitions
                - replicas
                type: object
              version:
                description: The version of Kafka that all nodes ran when they last agreed.
                nullable: true
                type: string
              warnings:
                description: What deserves attention but does not keep the cluster from being ready.
                items:
                  type: string
                type: array
            required:
            - observedGeneration
            type: object
        required:
        - spec
        title: KafkaCluster
        type: object
        x-kubernetes-validations:
        - message: >-
            metadata.name must start with a letter and have at most 40 lower-case letters,
            digits and hyphens, since Services and pods are named after it
          rule: self.metadata.name.matches('^[a-z]([-a-z0-9]{0,38}[a-z0-9])?$')
    served: true
    storage: true
    subresources:
      scale:
        specReplicasPath: .spec.brokers.replicas
        statusReplicasPath: .status.brokers
      status: {}
