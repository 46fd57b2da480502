{{- define "proviso.name" -}}
{{- ternary .Release.Name (printf "%s-proviso" .Release.Name) (contains "proviso" .Release.Name) | trunc 50 | trimSuffix "-" -}}
{{- end }}

{{/* The templates below take (list ROOT COMPONENT), where the component is a key of the values. */}}
{{- define "proviso.selector" -}}
app.kubernetes.io/name: proviso
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "proviso.metadata" -}}
name: {{ include "proviso.name" (first .) }}-{{ last . }}
labels:
  {{- include "proviso.selector" . | nindent 2 }}
  app.kubernetes.io/version: {{ (first .).Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ (first .).Release.Service }}
{{- end }}

{{/* Ends within `volumes`, so that a pod can add its own. */}}
{{- define "proviso.pod" -}}
{{- $values := (first .).Values -}}
{{- $own := get $values (last .) -}}
automountServiceAccountToken: false
# Else each Service whose name begins with "proviso" would add variables with the settings' prefix.
enableServiceLinks: false
terminationGracePeriodSeconds: 60
securityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  seccompProfile: {type: RuntimeDefault}
imagePullSecrets: {{ toJson $values.image.pullSecrets }}
nodeSelector: {{ toJson $own.nodeSelector }}
tolerations: {{ toJson $own.tolerations }}
volumes:
  - {name: tmp, emptyDir: {}}
  {{- range $own.volumes }}
  - {{ toJson . }}
  {{- end }}
{{- end }}

{{/* Ends within `volumeMounts`, likewise. */}}
{{- define "proviso.container" -}}
{{- $values := (first .).Values -}}
{{- $own := get $values (last .) -}}
{{- $secret := required "existingSecret must name the Secret with the stores' addresses" $values.existingSecret -}}
{{- $fixed := get (dict "service" (dict "PROVISO_SYNC" "false") "worker" (dict "PROVISO_SOURCES_FILE" "/etc/proviso/sources.yaml")) (last .) -}}
{{- $derived := ternary (dict) (dict "PROVISO_CONSOLE_URL" (printf "https://%s" $values.ingress.host)) (empty $values.ingress.host) -}}
image: "{{ required "image.repository must name your build of deploy/Dockerfile" $values.image.repository }}:{{ $values.image.tag | default (first .).Chart.AppVersion }}"
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
resources: {{ toJson $own.resources }}
envFrom:
  - secretRef: {name: {{ quote $secret }}}
env:
  # Named one by one, so that a pod without them does not start, and never tries the embedded stores.
  {{- range list "PROVISO_DATABASE_URL" "PROVISO_NEO4J_URI" "PROVISO_NEO4J_PASSWORD" }}
  - name: {{ . }}
    valueFrom:
      secretKeyRef: {name: {{ quote $secret }}, key: {{ . }}}
  {{- end }}
  {{- range $name, $value := merge (dict) ($fixed | default dict) $values.settings $derived }}
  - {name: {{ quote $name }}, value: {{ quote $value }}}
  {{- end }}
volumeMounts:
  - {name: tmp, mountPath: /tmp}
  {{- range $own.volumeMounts }}
  - {{ toJson . }}
  {{- end }}
{{- end }}
