// When a question is shown. This is the browser's copy of app/schemes/conditions.py.

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

const COMPARISONS = {
  gt: (number, [bound]) => number > bound,
  gte: (number, [bound]) => number >= bound,
  lt: (number, [bound]) => number < bound,
  lte: (number, [bound]) => number <= bound,
  in_range: (number, [low, high]) => low <= number && number <= high,
};

/** Whether a scheme's `display_logic` holds. `answerTo(name)` is undefined for an unanswered or hidden question. */
export function holds({ show_when: conditions, logic }, answerTo) {
  const results = conditions.map((condition) => {
    const test = condition.operator.replace(/^not_/, "");
    return passes(condition, test, answerTo(condition.scheme)) === (test === condition.operator);
  });
  return logic === "all" ? results.every(Boolean) : results.some(Boolean);
}

function passes(condition, test, answer) {
  const { value: values, case_sensitive: exact } = condition;
  if (test === "empty") return answer === undefined || (Array.isArray(answer) && answer.length === 0);
  if (test.startsWith("length_")) return COMPARISONS[test.replace("length_", "")](lengthOf(answer), values.map(Number));
  if (Array.isArray(answer)) return answer.some((entry) => passes(condition, test === "contains" ? "equals" : test, entry));
  if (typeof answer !== "string" && typeof answer !== "number") return false;
  if (test === "equals" && typeof answer === "number") return values.map(toNumber).includes(answer);

  const folded = (text) => (exact ? text.trim() : text.trim().toLowerCase());
  const text = folded(String(answer));
  if (test === "equals") return values.map(folded).includes(text);
  if (test === "contains") return values.some((part) => text.includes(folded(part)));
  if (test === "matches") return values.some((source) => pattern(source, exact).test(text.replace(/[^\S\n]/g, " ")));
  return COMPARISONS[test](toNumber(text), values.map(Number));
}

function lengthOf(answer) {
  if (typeof answer === "string") return [...answer.trim()].length;
  return typeof answer === "object" ? Object.keys(answer).length : 0;
}

function toNumber(text) {
  return NUMBER.test(text.trim()) ? Number(text) : NaN;
}

function pattern(source, exact) {
  const flags = exact ? "" : "i";
  try {
    return new RegExp(source, `${flags}u`);
  } catch {
    return new RegExp(source, flags); // the Unicode mode refuses harmless escapes such as \-
  }
}
