"""What a person does to mark text in the browser."""

# Where some words are drawn: the left and right edges of the first letter and of the last, and their heights.
EDGES = """(words) => {
  const walker = document.createTreeWalker(document.querySelector(".passage"), NodeFilter.SHOW_TEXT);
  const units = [];
  while (walker.nextNode()) for (let at = 0; at < walker.currentNode.length; at++) units.push([walker.currentNode, at]);
  const first = units.map(([node, at]) => node.data[at]).join("").indexOf(words);
  return [units[first], units[first + words.length - 1]].map(([node, at]) => {
    const range = new Range();
    range.setStart(node, at);
    range.setEnd(node, at + 1);
    const box = range.getBoundingClientRect();
    return { left: box.left, right: box.right, y: box.top + box.height / 2 };
  });
}"""


def drag(page, words):
    first, last = page.evaluate(EDGES, words)
    page.mouse.move(first["left"] + 1, first["y"])
    page.mouse.down()
    page.mouse.move(last["right"] - 1, last["y"], steps=2)
    page.mouse.up()


def tap(page, words):
    first, _ = page.evaluate(EDGES, words)
    page.touchscreen.tap(first["left"] + 2, first["y"])
