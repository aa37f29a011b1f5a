"""Shows the results of the features: on a terminal, as JSON, CSV or JUnit, or as a page."""
