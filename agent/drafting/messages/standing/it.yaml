in_force_between: "Il documento {title} oggi non è in vigore. Validità: dal {first} al {last}."
in_force_from: "Il documento {title} oggi non è in vigore. Vale dal {first}."
in_force_until: "Il documento {title} oggi non è in vigore. Valeva fino al {last}."
not_in_force: "Il documento {title} oggi non è in vigore."
only_for: "Il documento {title} vale solo per {scopes}."
versions_differ: "Le versioni di {title} qui divergono, e nulla dice quale valga: {versions}."
other_version: "E {version} dice:"
version_from: quella in vigore dal {day}
version_dated: quella del {day}
version_undated: quella senza data ({document})
