# A blind comparison of three systems, as in docs/comparing.md. The systems are invented, and a language model wrote
# their responses. Replace responses.jsonl with your own.

annotation_task_name: Which response is better?

data_files:
  - responses.jsonl             # a row for each prompt and system
item_properties:
  id_key: id                    # all rows for one prompt have the same id
  text_key: prompt

compare:
  system_key: system
  response_key: response

instance_display:
  fields:
    - {key: prompt, label: Prompt}
    - {key: responses, type: pairwise}

annotation_instructions: |
  Choose the response that you would rather have received. A correct response beats a wrong one, however long it is.

annotation_schemes:
  - annotation_type: pairwise
    name: better
    description: Which response is better?
    allow_tie: true
    allow_both_bad: true
    required: true

assignment_strategy: random     # so that one prompt's pairs are not shown one after another
num_annotators_per_item: 5
require_password: false

# To have a model judge the same pairs, name its endpoint here and run `dissensus ask`. See docs/comparing.md.
