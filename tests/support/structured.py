"""A scheme of each type whose answer has a structure of its own."""

SPAN = {"annotation_type": "span", "name": "names", "description": "Mark the names.", "labels": ["person", "place"]}
SPAN_LINK = {"annotation_type": "span_link", "name": "ties", "description": "Link them.", "labels": ["knows", "visits"]}
RANKING = {"annotation_type": "ranking", "name": "order", "description": "Rank.", "labels": ["tea", "milk", "rum"]}
BWS = {"annotation_type": "bws", "name": "rude", "description": "Which is the most and the least rude?"}
HIERARCHY = {
    "annotation_type": "hierarchical_multiselect",
    "name": "topics",
    "description": "Which topics?",
    "taxonomy": {"Science": {"Physics": ["Optics", "Other"], "Biology": ["Botany"]}, "Art": ["Music", "Other"]},
}


def span(text, words, label=None):
    """The first place where `words` stand in `text`: a span, or without a label the end of a link."""
    start = text.index(words)
    return {"start": start, "end": start + len(words), **({"label": label} if label else {}), "text": words}
