overview_yes: "Allowed:"
overview_conditional: "Allowed under conditions:"
overview_no: "Not allowed:"
overview_area: only the area that you asked about
overview_entry: "{action}: {clause}"
overview_blockers: "Blocked by the system in case of: {states}."
overview_cut: "Further actions that I have not gone through: {count}. You can ask about an area or a single action."
overview_rest: "For anything that is not listed, please ask: it may or may not be allowed."
overview_which_role: That depends on the role. Which one is meant?
overview_known_roles: My rules are for these roles. Is one of them meant? If not, a person has to answer.
overview_unchecked: "The documents say more on this, so ask about it first."
overview_held_back: "Open, since the documents say more that nobody has reviewed:"
