receivers:
  otlp:
    protocols:
      http: {endpoint: "0.0.0.0:4318"}

processors:
  batch: {}

exporters:
  otlphttp/jaeger: {endpoint: "http://jaeger:4318"}
  # The alert rules expect this exporter's default names, with the suffixes for unit and type.
  prometheus: {endpoint: "0.0.0.0:8889"}

service:
  pipelines:
    traces: {receivers: [otlp], processors: [batch], exporters: [otlphttp/jaeger]}
    metrics: {receivers: [otlp], processors: [batch], exporters: [prometheus]}
