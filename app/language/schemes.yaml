# The widgets, and what is wrong with an answer. Chinese and Japanese are model-translated.

required:
  en: "required"
  zh: "必填"
  ja: "必須"

none_of_these:
  en: "None of these"
  zh: "以上都不是"
  ja: "どれでもない"

points_left:
  en: "{points} points left"
  zh: "还剩 {points} 分"
  ja: "残り {points} 点"

points_over:
  en: "{points} points too many"
  zh: "超出 {points} 分"
  ja: "{points} 点超過"

points_complete:
  en: "All {total} points given"
  zh: "{total} 分已全部分配"
  ja: "{total} 点すべて配分済み"

points_rest:
  en: "Rest"
  zh: "剩余"
  ja: "残り"

points_rest_to:
  en: "Give the rest to {label}"
  zh: "把剩余分数给 {label}"
  ja: "残りを {label} に配分"

points_slider:
  en: "{label} slider"
  zh: "{label} 滑块"
  ja: "{label} のスライダー"

points_scale:
  en: "Scale to {total}"
  zh: "按比例调整为 {total}"
  ja: "合計 {total} に調整"

points_clear:
  en: "Clear"
  zh: "清除"
  ja: "クリア"

points_chart:
  en: "Your distribution"
  zh: "您的分布"
  ja: "あなたの配分"

points_floor:
  en: "Each label gets at least {least}."
  zh: "每个标签至少 {least} 分。"
  ja: "各ラベルに最低 {least} 点が入ります。"

points_keys:
  en: "A label's key gives it the rest; type a number to give less."
  zh: "按标签对应的键可给它剩余分数；输入数字可改为更少。"
  ja: "ラベルのキーを押すと残りの点が入ります。減らすには数字を入力します。"

points_keys_plain:
  en: "In a box, = gives it the rest and Space moves to the next."
  zh: "在输入框中，按 = 给它剩余分数，按空格键移到下一个。"
  ja: "入力欄で = を押すと残りの点が入り、スペースで次へ移ります。"

answer_required:
  en: "This needs an answer."
  zh: "此题必须回答。"
  ja: "この質問には回答が必要です。"

answer_unknown_scheme:
  en: "There is no such question."
  zh: "没有这个问题。"
  ja: "そのような質問はありません。"

answer_unknown_label:
  en: "{label} is not a label here. Use one of: {labels}."
  zh: "{label} 不是此处的标签。请使用：{labels}。"
  ja: "{label} はここのラベルではありません。次から選んでください: {labels}"

answer_not_a_list:
  en: "Give a list of labels."
  zh: "请提供标签列表。"
  ja: "ラベルのリストを指定してください。"

answer_off_scale:
  en: "Give a whole number from {low} to {high}."
  zh: "请提供 {low} 到 {high} 之间的整数。"
  ja: "{low} から {high} までの整数を指定してください。"

answer_not_text:
  en: "Give text."
  zh: "请提供文本。"
  ja: "テキストを指定してください。"

answer_too_long:
  en: "Use at most {most} characters."
  zh: "最多 {most} 个字符。"
  ja: "{most} 文字以内にしてください。"

answer_not_points:
  en: "Give each label its points."
  zh: "请为每个标签分配分数。"
  ja: "各ラベルに点を配分してください。"

answer_bad_points:
  en: "{label} needs a whole number of {least} or more."
  zh: "{label} 需要是不小于 {least} 的整数。"
  ja: "{label} には {least} 以上の整数を入力してください。"

answer_wrong_sum:
  en: "The points add up to {sum}. Make them add up to {total}."
  zh: "分数合计为 {sum}，请调整为 {total}。"
  ja: "合計が {sum} 点です。{total} 点になるようにしてください。"
