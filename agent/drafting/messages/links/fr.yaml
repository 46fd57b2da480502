linked_exception: "Attention à cette exception :"
opening_only: Ce n'est qu'un extrait ; la section en dit plus.
named_rules: "L'exception concerne aussi : {sections}"
named_exceptions: "D'autres exceptions figurent dans : {sections}"
