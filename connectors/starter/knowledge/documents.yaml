# When a document is in force, and for whom. One that is not listed holds always and for everyone.
- {match: docs/leave-2025.md, valid_from: 2025-01-01, supersedes: [docs/leave-2020.md]}
- {match: "docs/berlin/**", scopes: [site.berlin]}
