"""The console: pages for auditors, reviewers and the service desk."""
