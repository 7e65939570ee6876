"""The names that people give to the columns of a table, the most telling first."""

ITEM = (
    *("item_id", "item", "instance_id", "instance", "task_id", "task", "example_id", "example", "unit_id", "unit"),
    *("doc_id", "document_id", "text_id", "sentence_id", "tweet_id", "comment_id", "post_id", "sample_id", "hit_id"),
    *("id", "doc", "document", "sample", "subject", "subject_id", "question_id", "question"),
)
ANNOTATOR = (
    *("annotator", "annotator_id", "annotator_name", "worker", "worker_id", "rater", "rater_id", "coder", "coder_id"),
    *("judge", "judge_id", "labeler", "labeller", "labeler_id", "performer", "reviewer", "participant"),
    *("participant_id", "user", "user_id", "username"),
)
VALUE = (
    *("value", "label", "labels", "annotation", "answer", "rating", "response", "judgment", "judgement"),
    *("score", "code", "class", "category", "choice", "vote"),
)
SCHEME = ("scheme", "scheme_name", "schema", "schema_name", "variable", "question")
# What a table with a column per annotator often carries beside them.
NOT_AN_ANNOTATOR = (
    *("text", "sentence", "content", "tweet", "prompt", "context", "url", "comment", "comments", "note", "notes"),
    *("gold", "gold_label", "truth", "ground_truth", "majority", "majority_vote", "consensus", "final", "final_label"),
    *("remark", "remarks", "status", "description", "title"),
    *("round", "kind", "split", "source", "date", "timestamp", "index", "Unnamed: 0", "__index_level_0__"),
)
