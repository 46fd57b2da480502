{{- if .Values.alerts.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "proviso.metadata" (list . "alerts") | nindent 2 }}
    {{- range $name, $value := .Values.alerts.labels }}
    {{ $name }}: {{ quote $value }}
    {{- end }}
spec:
  {{- .Files.Get "alerts.yaml" | nindent 2 }}
{{- end }}
