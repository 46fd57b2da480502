choice_source: "Show"
source_closed: "This document is gone, or you may not read it."
source_changed: "Some of the quoted words are no longer in this document. Please ask again."
source_not_in_force: "This document is not in force today."
