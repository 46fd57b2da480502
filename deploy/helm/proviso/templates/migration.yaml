{{- $it := list . "migration" -}}
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "proviso.metadata" $it | nindent 2 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 2
  template:
    metadata:
      labels:
        {{- include "proviso.selector" $it | nindent 8 }}
    spec:
      {{- include "proviso.pod" $it | nindent 6 }}
      restartPolicy: Never
      containers:
        - name: migration
          args: [migrate]
          {{- include "proviso.container" $it | nindent 10 }}
