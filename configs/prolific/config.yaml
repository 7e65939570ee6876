# A paid study on Prolific: consent, guidelines, demographics, training, checks and completion codes.
# Replace the four completion codes at the end with your own. The study does not start until you do.
# Give Prolific this link:
#   https://YOUR-HOST/?PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}
# To try it yourself, make up an ID, open /?PROLIFIC_PID=ID, and afterwards run `dissensus user erase config.yaml ID`.

annotation_task_name: Is this message rude?
data_files: [items.csv]
item_properties: {id_key: id, text_key: text}

annotation_instructions: |
  Judge each message as **you** would take it. A message is rude when it shows contempt for a person.
annotation_schemes:
  - annotation_type: radio
    name: rude
    description: Is this message rude?
    labels: [No, Somewhat, Yes]
    required: true
  - annotation_type: soft_label
    name: emotion
    description: Share 100 points among the emotions that the writer shows.
    labels: [Joy, Sadness, Anger, Fear]

num_annotators_per_item: 3
max_annotations_per_user: 4           # 8 items x 3 annotators / 4 = 6 places to open on Prolific
assignment_strategy: least_annotated
instance_reclaim: {timeout_hours: 0.5}

phases:
  order: [consent, guidelines, about_you, training, annotation, feedback]
  consent: {file: pages/consent.yaml}
  guidelines: {type: instructions, file: pages/guidelines.md}
  about_you: {type: prestudy, title: About you, instrument: demographics}
  feedback:
    type: poststudy
    annotation_schemes:
      - {annotation_type: text, name: comments, description: "Was anything unclear?", multiline: true}

training:
  enabled: true
  data_file: training.json
  annotation_schemes: [rude]
  passing_criteria: {max_mistakes_per_question: 2}   # two tries at each question

attention_checks:
  enabled: true
  items_file: attention.json
  frequency: 2
  failure_handling: {warn_threshold: 1, block_threshold: 2}

crowdsourcing:
  provider: prolific
  prolific:
    completion:
      code: REPLACE-DONE
      failed_code: REPLACE-FAILED
      screened_out_code: REPLACE-SCREENED
      no_consent_code: REPLACE-NO-CONSENT

mace: {enabled: true}
