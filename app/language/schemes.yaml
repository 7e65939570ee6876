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
  en: "Labels' keys share out the points left, a part for each press. Type a number after a key to set it exactly."
  zh: "按标签对应的键可分配剩余分数，每按一次算一份。按键后输入数字可指定分数。"
  ja: "ラベルのキーを押すと、残りの点が押した回数に応じて分けられます。キーの後に数字を入力すると点を指定できます。"

points_keys_tab:
  en: "Labels' keys share out the points left, a part for each press. To set a label exactly, press its key, then Tab, and type the number."
  zh: "按标签对应的键可分配剩余分数，每按一次算一份。要指定分数，请先按该标签的键，再按 Tab，然后输入数字。"
  ja: "ラベルのキーを押すと、残りの点が押した回数に応じて分けられます。点を指定するには、そのキー、Tab の順に押してから数字を入力します。"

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

other:
  en: "Other"
  zh: "其他"
  ja: "その他"

choose:
  en: "Choose…"
  zh: "请选择…"
  ja: "選択してください…"

remove_answer:
  en: "Remove this answer (Backspace)"
  zh: "撤销此答案（Backspace）"
  ja: "この回答を取り消す（Backspace）"

slider_value:
  en: "Value"
  zh: "数值"
  ja: "値"

slider_untouched:
  en: "Not answered"
  zh: "未回答"
  ja: "未回答"

characters:
  en: "{count} characters"
  zh: "{count} 个字符"
  ja: "{count} 文字"

characters_least:
  en: "at least {least}"
  zh: "至少 {least}"
  ja: "{least} 以上"

characters_most:
  en: "at most {most}"
  zh: "最多 {most}"
  ja: "{most} 以内"

write_answer:
  en: "Write an answer"
  zh: "填写答案"
  ja: "回答を書く"

no_paste:
  en: "Please type your answer. Pasting is switched off here."
  zh: "请手动输入答案，此处不能粘贴。"
  ja: "回答は入力してください。貼り付けはできません。"

suggested:
  en: "A model suggests:"
  zh: "模型建议："
  ja: "モデルの提案:"

use_suggestion:
  en: "Use it"
  zh: "采用"
  ja: "採用する"

grid_keys:
  en: "A key answers the marked row and moves to the next. ↑ and ↓ move the mark."
  zh: "按键可回答标记的行并移到下一行。↑ 和 ↓ 移动标记。"
  ja: "キーを押すと印の行に回答して次の行へ移ります。↑ と ↓ で印を動かせます。"

answer_required_label:
  en: "To go on, the answer must be: {labels}."
  zh: "要继续，答案必须是：{labels}。"
  ja: "続けるには、回答が次のとおりである必要があります: {labels}"

answer_too_few:
  en: "Choose at least {least}."
  zh: "至少选择 {least} 项。"
  ja: "{least} 個以上選んでください。"

answer_too_many:
  en: "Choose at most {most}."
  zh: "最多选择 {most} 项。"
  ja: "{most} 個まで選べます。"

answer_too_short:
  en: "Write at least {least} characters."
  zh: "至少输入 {least} 个字符。"
  ja: "{least} 文字以上入力してください。"

answer_not_a_number:
  en: "Give a number such as 1500 or 1.5, with no separator between thousands."
  zh: "请提供数字，例如 1500 或 1.5，不要使用千位分隔符。"
  ja: "1500 や 1.5 のように、桁区切りのない数値を入力してください。"

answer_too_low:
  en: "Give {least} or more."
  zh: "请提供不小于 {least} 的数。"
  ja: "{least} 以上の数を入力してください。"

answer_too_high:
  en: "Give {most} or less."
  zh: "请提供不大于 {most} 的数。"
  ja: "{most} 以下の数を入力してください。"

answer_off_step:
  en: "Give a number in steps of {step} from {start}."
  zh: "请提供从 {start} 起、步长为 {step} 的数。"
  ja: "{start} から {step} 刻みの数を入力してください。"

answer_not_rows:
  en: "Give an answer under each of these names: {rows}."
  zh: "请按这些名称分别作答：{rows}。"
  ja: "次の名前ごとに回答してください: {rows}"

answer_not_turns:
  en: "Give each answer with the number of its turn. The turns that are asked about: {turns}."
  zh: "请为每个回答注明轮次编号。需要回答的轮次：{turns}。"
  ja: "各回答にターン番号を付けてください。対象のターン：{turns}。"
turn_number:
  en: "Turn {number}"
  zh: "第 {number} 轮"
  ja: "ターン {number}"
no_turn:
  en: "This conversation has no turn to answer about. Submit it to go on."
  zh: "此对话中没有需要回答的轮次。请提交以继续。"
  ja: "この会話には回答するターンがありません。送信して次へ進んでください。"
answer_rows_missing:
  en: "These still need an answer: {rows}."
  zh: "以下各项尚未回答：{rows}。"
  ja: "未回答の項目があります: {rows}"

no_video:
  en: "This item has no video."
  zh: "此条目没有视频。"
  ja: "この項目には動画がありません。"
