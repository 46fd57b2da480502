{{- $it := list . "service" -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "proviso.metadata" $it | nindent 2 }}
spec:
  {{- if not .Values.service.autoscaling.enabled }}
  replicas: {{ .Values.service.replicas }}
  {{- end }}
  selector:
    matchLabels:
      {{- include "proviso.selector" $it | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "proviso.selector" $it | nindent 8 }}
    spec:
      {{- include "proviso.pod" $it | nindent 6 }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "proviso.selector" $it | nindent 14 }}
      containers:
        - name: service
          args: [serve, --host, 0.0.0.0, --port, "8000"]
          {{- include "proviso.container" $it | nindent 10 }}
          ports:
            - {name: http, containerPort: 8000}
          # It answers only once the models are loaded.
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            timeoutSeconds: 5
          lifecycle:
            # Requests keep coming until the endpoint's removal has reached every node.
            preStop:
              exec: {command: [sleep, "5"]}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "proviso.metadata" $it | nindent 2 }}
spec:
  selector:
    {{- include "proviso.selector" $it | nindent 4 }}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "proviso.metadata" $it | nindent 2 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      {{- include "proviso.selector" $it | nindent 6 }}
