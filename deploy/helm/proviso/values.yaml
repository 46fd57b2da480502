image:
  # Required: where you pushed the image of deploy/Dockerfile.
  repository: ""
  # By default the chart's appVersion.
  tag: ""
  pullSecrets: []

# Required: a Secret whose keys are settings. It must hold PROVISO_DATABASE_URL, PROVISO_NEO4J_URI and
# PROVISO_NEO4J_PASSWORD, and takes any other secret, such as SLACK_BOT_TOKEN.
existingSecret: ""

# Settings that are not secret, by variable, as strings. Set PROVISO_TIME_ZONE, such as Europe/Zurich: the default is UTC.
settings: {}

# The content of sources.yaml.
sources:
  docs: {type: folder, path: /knowledge}

service:
  # Without autoscaling.
  replicas: 2
  autoscaling: {enabled: true, minReplicas: 2, maxReplicas: 4, cpuPercent: 70}
  # A place to start, not a measured need.
  resources:
    requests: {cpu: "1", memory: 2Gi}
    limits: {memory: 3Gi}
  # Further ones, for this kind of pod.
  volumes: []
  volumeMounts: []
  nodeSelector: {}
  tolerations: []

worker:
  replicas: 1
  autoscaling: {enabled: false, minReplicas: 1, maxReplicas: 3, cpuPercent: 70}
  resources:
    requests: {cpu: "1", memory: 2Gi}
    limits: {memory: 4Gi}
  # Required: the volume with the knowledge folder, such as {persistentVolumeClaim: {claimName: knowledge}}.
  # It is mounted read-only at /knowledge.
  knowledge: {}
  volumes: []
  volumeMounts: []
  nodeSelector: {}
  tolerations: []

migration:
  resources:
    requests: {cpu: 250m, memory: 512Mi}
    limits: {memory: 2Gi}
  volumes: []
  volumeMounts: []
  nodeSelector: {}
  tolerations: []

ingress:
  # Turns the Ingress on, and sets PROVISO_CONSOLE_URL.
  host: ""
  className: ""
  # Empty where the controller has the certificate.
  tlsSecret: ""
  annotations: {}

alerts:
  # A PrometheusRule with alerts.yaml. Needs the Prometheus Operator.
  enabled: false
  labels: {}
