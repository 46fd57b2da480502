at_page: "p. {which}"
at_slide: "diapositive {which}"
at_sheet: "feuille {which}"
