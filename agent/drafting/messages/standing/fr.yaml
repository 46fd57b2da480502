in_force_between: "Le document {title} n'est pas en vigueur aujourd'hui. Validité : du {first} au {last}."
in_force_from: "Le document {title} n'est pas en vigueur aujourd'hui. Il s'applique dès le {first}."
in_force_until: "Le document {title} n'est pas en vigueur aujourd'hui. Il s'appliquait jusqu'au {last}."
not_in_force: "Le document {title} n'est pas en vigueur aujourd'hui."
only_for: "Le document {title} ne vaut que pour {scopes}."
versions_differ: "Les versions de {title} divergent ici, et rien ne dit laquelle s'applique : {versions}."
other_version: "Et {version} dit :"
version_from: celle en vigueur dès le {day}
version_dated: celle du {day}
version_undated: celle sans date ({document})
