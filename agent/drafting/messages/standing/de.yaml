in_force_between: "{title} ist heute nicht in Kraft. Geltungsdauer: {first} bis {last}."
in_force_from: "{title} ist heute nicht in Kraft und gilt ab {first}."
in_force_until: "{title} ist heute nicht in Kraft und galt bis {last}."
not_in_force: "{title} ist heute nicht in Kraft."
only_for: "{title} gilt nur für {scopes}."
versions_differ: "Die Fassungen von {title} weichen hier voneinander ab, und nichts sagt, welche gilt: {versions}."
other_version: "Und {version} sagt:"
version_from: die ab {day} gültige Fassung
version_dated: die Fassung vom {day}
version_undated: die undatierte Fassung ({document})
