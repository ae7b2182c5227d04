apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "ottla.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "ottla.labels" . | nindent 4 }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels: {{- include "ottla.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "ottla.labels" . | nindent 8 }}
        {{- with .Values.podLabels }}{{ toYaml . | nindent 8 }}{{ end }}
      {{- with .Values.podAnnotations }}
      annotations: {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: {{ include "ottla.name" . }}
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      {{- range $key := list "imagePullSecrets" "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
      {{- with index $.Values $key }}
      {{ $key }}: {{ toJson . }}
      {{- end }}
      {{- end }}
      containers:
        - name: operator
          image: {{ printf "%s:%s" .Values.image.repository (.Values.image.tag | default .Chart.AppVersion) | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args:
            - operator
            - --name={{ include "ottla.name" . }}
            - --cluster-domain={{ .Values.clusterDomain }}
            - {{ printf "--log=%s" .Values.log | quote }}
            {{- with .Values.watchNamespaces }}
            - --watch-namespaces={{ join "," . }}
            {{- end }}
            {{- if include "ottla.webhook" . }}
            - --webhook-port=9443
            {{- end }}
          env:
            - name: POD_NAME
              valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.name}}
            - name: POD_NAMESPACE
              valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.namespace}}
          ports:
            - {name: health, containerPort: 8080, protocol: TCP}
            {{- if include "ottla.webhook" . }}
            - {name: webhook, containerPort: 9443, protocol: TCP}
            {{- end }}
          readinessProbe:
            httpGet: {path: /readyz, port: health}
            periodSeconds: 1
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /healthz, port: health}
            periodSeconds: 20
            timeoutSeconds: 10
          {{- if include "ottla.webhook" . }}
          # Keeps the webhook answering until the Service has stopped sending requests here.
          lifecycle:
            preStop: {sleep: {seconds: 3}}
          {{- end }}
          resources: {{- toYaml .Values.resources | nindent 12 }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
