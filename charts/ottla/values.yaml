image:
  # Where you pushed the image that the Dockerfile builds.
  repository: ottla
  # Default: the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# One replica leads. The others serve the webhook and stand by.
replicas: 1

# The namespaces to serve. With a list, the chart grants only Roles in them. Empty: all.
watchNamespaces: []

crds:
  # Uninstalling the chart leaves the CRDs, and so every cluster, topic and user.
  enabled: true

# Refuses what is over the partition limit at `kubectl apply`. Without it, the refusal is in the resource's status.
# `enabled` defaults to true, and with watchNamespaces to false, since it needs a ClusterRole for its one configuration.
webhook: {}

# The DNS suffix of Services, for the names in the brokers' certificates.
clusterDomain: cluster.local

# A level, or a filter such as "info,kube=debug".
log: info

resources:
  requests: {cpu: 50m, memory: 64Mi}
  limits: {memory: 256Mi}

podLabels: {}
podAnnotations: {}
nodeSelector: {}
tolerations: []
affinity: {}
priorityClassName: ""
