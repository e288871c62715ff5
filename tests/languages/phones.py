"""Reading a page as a narrow phone lays it out, and saying what is wrong there."""

import re

from tests.languages.screens import AS_THEY_ARE
from tests.support import pseudo

NARROW = {"viewport": {"width": 320, "height": 640}}
PROPER_NAMES = re.compile(
    rf"{AS_THEY_ARE.pattern}|\S+\.toml|http\S+|Markdown|JSON|TOML"
    "|Requests Until Dawn|The (Lighthouse That Walked|Salt Stair|Thirteenth Place|Wolf They Hanged)"
)
# Each word's boxes say whether it lies on two lines, and whether it leaves the screen or its own box.
_MEASURE = """async width => {
    const root = document.querySelector("dialog[open]") ?? document.body;
    for (const fold of root.querySelectorAll("details:not(.seat)")) fold.open = true;
    root.getBoundingClientRect();
    await document.fonts.ready;
    const texts = [document.title], faults = [], range = document.createRange();
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode()); ) {
        const parent = node.parentElement;
        if (!parent.checkVisibility() || parent.closest("svg")) continue;
        texts.push(node.data);
        const box = (parent.closest("button, .button, .seat, .card, dt") ?? root).getBoundingClientRect();
        const left = box.left - 1, right = Math.min(width, box.right) + 1;
        for (const word of node.data.matchAll(/[\\p{L}\\p{M}]+/gu)) {
            range.setStart(node, word.index);
            range.setEnd(node, word.index + word[0].length);
            const [first, ...rest] = range.getClientRects();
            const report = (fault) => faults.push(`${fault}: ${word[0]}, in “${node.data.slice(0, 60)}”`);
            if (!first) continue;
            if (rest.some((each) => each.top > first.top + first.height / 2)) report("broken word");
            if (first.left < left || first.right > right) report("cut off");
        }
    }
    for (const node of root.querySelectorAll(".remarks")) {
        if (node.scrollHeight > node.clientHeight + 1) faults.push(`partly hidden: ${node.textContent}`);
    }
    for (const node of root.querySelectorAll("*")) texts.push(node.ariaLabel, node.placeholder);
    return [texts.filter(Boolean), faults];
}"""


class PhoneReader:
    def __init__(self, *, in_pseudo=True):
        self.faults, self.read, self._in_pseudo = set(), set(), in_pseudo

    def look(self, page):
        texts, faults = page.evaluate(_MEASURE, NARROW["viewport"]["width"])
        self.read.update(texts)
        self.faults.update(faults)
        for text in texts if self._in_pseudo else ():
            if pseudo.unmarked(PROPER_NAMES.sub("", text)):
                self.faults.add(f"unmarked: {text}")
