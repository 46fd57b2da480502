"""The first step: what one section says, in its own words."""
