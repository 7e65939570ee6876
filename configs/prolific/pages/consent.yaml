# Replace this with the wording that your ethics board approved.
- annotation_type: pure_display
  name: about
  description: >-
    You will read a few short messages, some of them unkind, and say how you take them. It takes about five minutes.
    Your answers may be published without your name or platform id. You can stop at any time.
- annotation_type: radio
  name: agree
  description: I am an adult, and I choose to take part.
  labels: [Yes, No]
  label_requirement: {required: true, required_label: [Yes]}
