# The study that `dissensus demo` serves. A language model wrote its messages, and the command fills it with
# simulated annotators, who answer from the two `simulated_` columns of items.csv. No person's judgement is in it.

annotation_task_name: Emotion and offence (demo, simulated annotators)

data_files:
  - items.csv
item_properties:
  id_key: id
  text_key: text

# These guidelines leave out sarcasm on purpose. The admin's Diagnosis page shows the disagreement that this causes.
annotation_instructions: |
  Read each message and answer as **you** see it. People differ, and that is what we want to learn.

  - **Fine**: nobody would mind reading it.
  - **Rude**: curt or impolite, but about what someone did.
  - **Offensive**: it demeans a person or a group.

annotation_schemes:
  - annotation_type: radio
    name: offensive
    description: How does this message come across?
    labels: [Fine, Rude, Offensive]
    required: true
    task: subjective
    aggregation: majority

  - annotation_type: soft_label
    name: emotion
    description: Share 100 points among the emotions that the writer shows.
    labels: [Joy, Sadness, Anger, Fear, Surprise]
    task: subjective
    total: 100
    show_distribution_chart: true

num_annotators_per_item: 9      # eight are simulated, and you can be the ninth
require_password: false

mace:
  enabled: true
  trigger_every_n: 1

adjudication:
  enabled: true
  agreement_threshold: 0.5
  require_confidence: false
