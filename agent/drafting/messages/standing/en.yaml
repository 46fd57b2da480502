in_force_between: "{title} is not in force today. It holds from {first} to {last}."
in_force_from: "{title} is not in force today. It holds from {first}."
in_force_until: "{title} is not in force today. It held until {last}."
not_in_force: "{title} is not in force today."
only_for: "{title} applies only to {scopes}."
versions_differ: "Versions of {title} differ here, and nothing says which one holds: {versions}."
other_version: "And {version} says:"
version_from: the one in force from {day}
version_dated: the one dated {day}
version_undated: the undated one ({document})
