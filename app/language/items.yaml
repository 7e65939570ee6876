# The item's display. Chinese and Japanese are model-translated.

item_context:
  en: "Context"
  zh: "上下文"
  ja: "文脈"

item_empty:
  en: "This item has nothing to show."
  zh: "此条目没有可显示的内容。"
  ja: "この項目には表示する内容がありません。"

item_image:
  en: "The item's image"
  zh: "条目的图片"
  ja: "項目の画像"

item_zoom:
  en: "Open at full size"
  zh: "以原始大小打开"
  ja: "原寸で開く"

item_bad_address:
  en: "A file cannot be shown here, because its address is not valid."
  zh: "文件地址无效，无法在此显示。"
  ja: "アドレスが正しくないため、ファイルを表示できません。"

item_time_reminder:
  en: "You have been on this item for a while. Answer as best you can, and move on."
  zh: "您已在此条目上停留了一段时间。请尽力作答，然后继续。"
  ja: "この項目に時間がかかっています。できる範囲で回答して、次へ進んでください。"
