# One file describes one study. Check it with `dissensus validate config.yaml`,
# and serve it with `dissensus start config.yaml`.

annotation_task_name: My first study

# Items come from JSON, JSONL, CSV, TSV, xlsx or Parquet. Add rows at any time, and run `dissensus apply`.
data_files:
  - items.csv
item_properties:
  id_key: id        # the column with each item's id
  text_key: text    # the column that annotators read

# The answers are kept in dissensus.db in this folder. `dissensus backup` copies it safely.
output_annotation_dir: annotation_output

# Markdown, shown above each item. Longer guidelines can go in a file: `annotation_instructions: guidelines.md`
annotation_instructions: |
  Read each message and answer as **you** see it. People differ on these questions,
  and that is what we want to learn.

annotation_schemes:
  # One choice.
  - annotation_type: radio
    name: offensive
    description: Is this message offensive?
    labels: [No, Somewhat, Yes]
    required: true

  # A soft label: the annotator divides points among the labels. Use it when several labels can apply in part.
  - annotation_type: soft_label
    name: emotion_mix
    description: Distribute 100 points to reflect how much each emotion applies.
    labels: [Joy, Sadness, Anger, Fear, Surprise]
    total: 100
    show_distribution_chart: true

  # Other types include likert, multiselect, slider, span and text:
  # - annotation_type: likert
  #   name: intensity
  #   description: How strong is the emotion?
  #   size: 5
  #   min_label: Flat
  #   max_label: Intense

num_annotators_per_item: 3          # remove to give everyone every item
# max_annotations_per_user: 50
assignment_strategy: fixed_order    # or random, or least_annotated

# Attention checks test whether people are reading. Nobody gets the same one twice.
# attention_checks:
#   enabled: true
#   frequency: 5
#   items:
#     - {id: check1, text: "To show that you are reading, choose Somewhat.", expected_answer: {offensive: Somewhat}}

require_password: true              # false lets annotators in with a name alone

# MACE estimates each annotator's competence and each item's most likely label as answers arrive.
mace:
  enabled: true
  min_annotations_per_item: 3
