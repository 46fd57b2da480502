at_page: "p. {which}"
at_slide: "slide {which}"
at_sheet: "sheet {which}"
