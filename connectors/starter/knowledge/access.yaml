# Who may read which documents. The last matching pattern wins; what none matches, nobody may read.
- {match: "docs/**", readers: [everyone]}
- {match: "docs/management/**", readers: [group:management]}
