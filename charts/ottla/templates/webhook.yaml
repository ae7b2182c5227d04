{{- if include "ottla.webhook" . }}
{{- $name := include "ottla.name" . -}}
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}-webhook
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "ottla.labels" . | nindent 4 }}
spec:
  selector: {{- include "ottla.selector" . | nindent 4 }}
  ports:
    - {name: webhook, port: 443, targetPort: webhook, protocol: TCP}
---
# The operator fills in caBundle. Every webhook fails open, because the reconciler holds the line.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: {{ $name }}
  labels: {{- include "ottla.labels" . | nindent 4 }}
webhooks:
  {{- range $path, $resource := dict "topics" "kafkatopics" "clusters" "kafkaclusters" "scale" "kafkaclusters/scale" }}
  - name: {{ $path }}.kafka.ottla.dev
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Ignore
    timeoutSeconds: 5
    clientConfig:
      service: {name: {{ $name }}-webhook, namespace: {{ $.Release.Namespace | quote }}, path: /{{ $path }}, port: 443}
    rules:
      - apiGroups: [kafka.ottla.dev]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [{{ $resource }}]
        scope: Namespaced
    {{- with $.Values.watchNamespaces }}
    namespaceSelector:
      matchExpressions:
        - {key: kubernetes.io/metadata.name, operator: In, values: {{ toJson . }}}
    {{- end }}
    {{- if eq $path "topics" }}
    matchConditions:
      - name: new-or-resized
        expression: >-
          oldObject == null
          || object.spec.?partitions != oldObject.spec.?partitions
          || object.spec.?replicas != oldObject.spec.?replicas
          || object.spec.?config[?'min.insync.replicas'] != oldObject.spec.?config[?'min.insync.replicas']
    {{- end }}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}-webhook
  labels: {{- include "ottla.labels" . | nindent 4 }}
rules:
  # To publish the webhook's CA.
  - apiGroups: [admissionregistration.k8s.io]
    resources: [validatingwebhookconfigurations]
    resourceNames: [{{ $name }}]
    verbs: [get, list, watch, patch]
{{ include "ottla.binding" (list . (printf "%s-webhook" $name) "") }}
{{- end }}
