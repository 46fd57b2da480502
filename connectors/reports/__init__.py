"""Shows what an evaluation or a calibration has found, as text and as a page."""
