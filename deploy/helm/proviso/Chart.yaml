apiVersion: v2
name: proviso
description: Answers employees' rule questions with the rule and its exception, from what the asker may read.
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.25.0-0"
