{{- if not .Values.watchNamespaces }}
{{- $name := include "ottla.name" . -}}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}-view
  labels:
    {{- include "ottla.labels" . | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-view: "true"
    servicebinding.io/controller: "true"
rules:
  - apiGroups: [kafka.ottla.dev]
    resources: [kafkaclusters, kafkatopics, kafkausers]
    verbs: [get, list, watch]
---
# For teams. It leaves out every status, which records ownership, and KafkaClusters, which run pods.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}-edit
  labels:
    {{- include "ottla.labels" . | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
rules:
  - apiGroups: [kafka.ottla.dev]
    resources: [kafkatopics, kafkausers]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
{{- end }}
