linked_exception: "Zu beachten ist diese Ausnahme:"
opening_only: Das ist ein Auszug; im Abschnitt steht mehr.
named_rules: "Die Ausnahme betrifft auch: {sections}"
named_exceptions: "Weitere Ausnahmen stehen in: {sections}"
