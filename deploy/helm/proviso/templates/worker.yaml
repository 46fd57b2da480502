{{- $it := list . "worker" -}}
{{- $sources := toYaml (dict "sources" .Values.sources) -}}
{{- if not .Values.worker.knowledge }}
{{- fail "worker.knowledge must be the volume with the knowledge folder" }}
{{- end -}}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "proviso.metadata" $it | nindent 2 }}
data:
  sources.yaml: |
    {{- $sources | nindent 4 }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "proviso.metadata" $it | nindent 2 }}
spec:
  {{- if not .Values.worker.autoscaling.enabled }}
  replicas: {{ .Values.worker.replicas }}
  {{- end }}
  selector:
    matchLabels:
      {{- include "proviso.selector" $it | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "proviso.selector" $it | nindent 8 }}
      annotations:
        # A worker declares the sources as it starts.
        checksum/sources: {{ sha256sum $sources | quote }}
    spec:
      {{- include "proviso.pod" $it | nindent 6 }}
        - {name: sources, configMap: {name: {{ include "proviso.name" . }}-worker}}
        - {{ merge (dict "name" "knowledge") .Values.worker.knowledge | toJson }}
      containers:
        # No probes: a worker does not listen. The alerts on queues and permissions show one that is stuck.
        - name: worker
          args: [worker]
          {{- include "proviso.container" $it | nindent 10 }}
            - {name: sources, mountPath: /etc/proviso, readOnly: true}
            - {name: knowledge, mountPath: /knowledge, readOnly: true}
