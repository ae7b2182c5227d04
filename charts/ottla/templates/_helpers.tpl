{{- define "ottla.selector" -}}
app.kubernetes.io/name: ottla
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "ottla.labels" -}}
{{ include "ottla.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{/* The name of the Deployment, and the start of every other name. */}}
{{- define "ottla.name" -}}
{{- if contains "ottla" .Release.Name }}{{ .Release.Name }}{{ else }}{{ .Release.Name | trunc 47 | trimSuffix "-" }}-ottla{{ end }}
{{- end }}

{{/* "true" if the webhook is on, and otherwise empty. */}}
{{- define "ottla.webhook" -}}
{{- if dig "enabled" (empty .Values.watchNamespaces) .Values.webhook }}true{{ end }}
{{- end }}

{{/* Takes the root, a role's name and its namespace, which is empty for a ClusterRole. Gives the operator that role. */}}
{{- define "ottla.binding" -}}
{{- $root := index . 0 }}{{ $role := index . 1 }}{{ $namespace := index . 2 }}
{{- $kind := $namespace | empty | ternary "ClusterRole" "Role" -}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata:
  name: {{ $role }}
  {{- with $namespace }}
  namespace: {{ quote . }}
  {{- end }}
  labels: {{- include "ottla.labels" $root | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: {{ $kind }}, name: {{ $role }}}
subjects:
  - {kind: ServiceAccount, name: {{ include "ottla.name" $root }}, namespace: {{ $root.Release.Namespace | quote }}}
{{- end }}
