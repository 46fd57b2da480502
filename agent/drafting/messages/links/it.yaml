linked_exception: "Attenzione a questa eccezione:"
opening_only: È solo un estratto; la sezione dice di più.
named_rules: "L'eccezione riguarda anche: {sections}"
named_exceptions: "Altre eccezioni si trovano in: {sections}"
