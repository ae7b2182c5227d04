{{- $name := include "ottla.name" . -}}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "ottla.labels" . | nindent 4 }}
{{- range $namespace := .Values.watchNamespaces | default (list "") }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $namespace | empty | ternary "ClusterRole" "Role" }}
metadata:
  name: {{ $name }}
  {{- with $namespace }}
  namespace: {{ quote . }}
  {{- end }}
  labels: {{- include "ottla.labels" $ | nindent 4 }}
rules:
  - apiGroups: [kafka.ottla.dev]
    resources: [kafkaclusters]
    verbs: [get, list, watch]
  # Patching adds and removes the finalizer. The operator never writes a spec.
  - apiGroups: [kafka.ottla.dev]
    resources: [kafkatopics, kafkausers]
    verbs: [get, list, watch, patch]
  - apiGroups: [kafka.ottla.dev]
    resources: [kafkaclusters/status, kafkatopics/status, kafkausers/status]
    verbs: [patch]
  # Some API servers ask for this of whoever names a KafkaCluster as an owner.
  - apiGroups: [kafka.ottla.dev]
    resources: [kafkaclusters/finalizers]
    verbs: [update]
  - apiGroups: [""]
    resources: [secrets, configmaps, services]
    verbs: [get, list, watch, create, update, patch, delete]
  # The operator never deletes a claim. Some API servers ask for the right of whoever gives one an owner, which is how
  # `storage.deletionPolicy: Delete` works.
  - apiGroups: [""]
    resources: [persistentvolumeclaims]
    verbs: [get, list, watch, patch, delete]
  # Deleting restarts a node. Patching makes the kubelet refresh a pod's mounted files at once.
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, list, watch, patch, delete]
  - apiGroups: [apps]
    resources: [statefulsets]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [networking.k8s.io]
    resources: [networkpolicies]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [events.k8s.io]
    resources: [events]
    verbs: [create, patch]
{{ include "ottla.binding" (list $ $name $namespace) }}
{{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ $name }}-self
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "ottla.labels" . | nindent 4 }}
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [get, create, update]
  {{- if include "ottla.webhook" . }}
  # For the webhook's CA.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [get, create, update]
  {{- end }}
{{ include "ottla.binding" (list . (printf "%s-self" $name) .Release.Namespace) }}
