at_page: "S. {which}"
at_slide: "Folie {which}"
at_sheet: "Blatt {which}"
