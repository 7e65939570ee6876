"""An annotator's way through the study: pages, items, answers and checks."""
