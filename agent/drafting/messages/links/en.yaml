linked_exception: "Note this exception:"
opening_only: This is an excerpt; the section says more.
named_rules: "The exception also concerns: {sections}"
named_exceptions: "Further exceptions are in: {sections}"
