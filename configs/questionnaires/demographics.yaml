# Ask for it with `instrument: demographics` on a prestudy or poststudy page. Every question is optional.

- annotation_type: pure_display
  name: why_we_ask
  description: >-
    These questions are optional. They help us learn whether different groups of people read the same text
    differently. Other annotators never see your answers.

- annotation_type: radio
  name: age
  description: How old are you?
  labels: [18–24, 25–34, 35–44, 45–54, 55–64, 65 or over, Prefer not to say]

- annotation_type: radio
  name: gender
  description: What is your gender?
  labels: [Woman, Man, Non-binary, Prefer to self-describe, Prefer not to say]
  has_free_response: {instruction: "If you prefer to self-describe:"}

- annotation_type: radio
  name: first_language
  description: Is the language of this study one that you grew up speaking?
  labels: [Yes, No, Prefer not to say]

- annotation_type: radio
  name: minority
  description: Where you live, do you count yourself part of an ethnic, religious or other minority?
  labels: [Yes, No, Prefer not to say]
  has_free_response: {instruction: "If you like, describe it in your own words:"}
