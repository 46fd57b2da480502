at_page: "p. {which}"
at_slide: "diapositiva {which}"
at_sheet: "foglio {which}"
