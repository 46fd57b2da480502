#!/usr/bin/env bash
# Checks deploy/ without a container engine or a cluster.
# Needs helm, kubernetes-validate, promtool and docker-compose (version 2.24 or later) on the PATH.
set -euo pipefail
cd "$(dirname "$0")"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

POSTGRES_PASSWORD=unused NEO4J_PASSWORD=unused KNOWLEDGE=$scratch docker-compose --file compose/compose.yaml config --quiet

cp compose/prometheus.yaml helm/proviso/alerts.yaml "$scratch"
promtool check config "$scratch/prometheus.yaml"
promtool test rules alerts.test.yaml

least=(--set image.repository=registry.example.org/proviso,existingSecret=proviso
  --set worker.knowledge.persistentVolumeClaim.claimName=knowledge)
most=("${least[@]}" --set ingress.host=proviso.example.org,ingress.className=nginx,ingress.tlsSecret=tls
  --set service.autoscaling.enabled=false,worker.autoscaling.enabled=true --set-string settings.PROVISO_RETENTION_DAYS=365
  --set 'worker.volumes[0].name=share,worker.volumes[0].persistentVolumeClaim.claimName=share'
  --set 'worker.volumeMounts[0].name=share,worker.volumeMounts[0].mountPath=/share,image.pullSecrets[0].name=registry')
helm lint --strict helm/proviso "${most[@]}" --set alerts.enabled=true,alerts.labels.release=monitoring
helm template proviso helm/proviso "${least[@]}" >"$scratch/least.yaml"
helm template proviso helm/proviso "${most[@]}" >"$scratch/most.yaml"
kubernetes-validate --strict "$scratch/least.yaml" "$scratch/most.yaml"
echo "deploy/ is valid."
