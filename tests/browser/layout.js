// Returns what is wrong with the text on the page: where it leaves its box, is covered, is broken or is too small.
() => {
  const SLACK = 1.5;
  const SMALLEST = 8;
  /** A longer word may have to break. */
  const LONGEST_WORD = 14;
  /** What may lie on what, for a moment or until a tap. */
  const MAY_COVER = [
    [".effects *, .winners, .winners *, .odds-list, .odds-list *, .suspense", ".spot-letter, .treasury, .slot"],
    [".slot.raised *, .slot.questioned *, .slot[data-motion] *, .arrows", ".spot-letter, .treasury, .slot"],
    [".odds-list, .odds-list *", ".large-text .board"],
    [".blade *, .lot *", ".plaque"],
    [".toasts *", "body"],
    [".fan *", ".fan"],
  ];

  const faults = new Set();
  const styles = new Map();
  const style = (element) => styles.get(element) ?? styles.set(element, getComputedStyle(element)).get(element);
  const ancestors = (element) => (element ? [element, ...ancestors(element.parentElement)] : []);
  const label = (element) => `<${element.localName} ${element.getAttribute("class") ?? ""}>`;
  const isPainted = (element) =>
    style(element).backgroundImage !== "none" ||
    style(element).backgroundColor !== "rgba(0, 0, 0, 0)" ||
    element.matches("img, button.button, .blade *");
  const scrolls = (element) =>
    /auto|scroll/.test(style(element).overflowY) && element.scrollHeight > element.clientHeight;
  const isSticky = (element) => ancestors(element).some((each) => style(each).position === "sticky");
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    !ancestors(element).some((each) => style(each).opacity === "0" && !each.matches("html, dialog"));
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;
  const mayCover = (above, below) =>
    (isSticky(above) && !isSticky(below)) || MAY_COVER.some(([one, other]) => above.matches(one) && below.closest(other));

  /** The lines of a stretch of text, without the space that a font keeps above and below its letters. */
  function linesOf(node, from = 0, to = node.length) {
    const range = new Range();
    range.setStart(node, from);
    range.setEnd(node, to);
    const half = 0.35 * parseFloat(style(node.parentElement).fontSize);
    return [...range.getClientRects()]
      .filter(({ width }) => width > 1)
      .map(({ left, right, y, height }) => ({ left, right, top: y + height / 2 - half, bottom: y + height / 2 + half }));
  }

  /** Returns whether the line is in view, and not scrolled away or cut short on purpose. */
  function checkBoxes(element, line, report) {
    let [isInView, isScrolled, isAttached] = [true, false, true];
    for (const box of ancestors(element).filter((each) => each.matches("#app *"))) {
      const { overflowX, position, textOverflow, webkitLineClamp, maskImage, display } = style(box);
      if (textOverflow === "ellipsis" || webkitLineClamp !== "none" || maskImage !== "none") return false;
      if (display !== "contents" && (overflowX !== "visible" || (isAttached && isPainted(box)))) {
        const { left, right, top, bottom } = box.getBoundingClientRect();
        const isOutside = line.top < top - SLACK || line.bottom > bottom + SLACK;
        isScrolled ||= scrolls(box);
        isInView &&= !isOutside;
        if (line.left < left - SLACK || line.right > right + SLACK || (isOutside && !isScrolled))
          report(`leaves ${label(box)}`);
      }
      if (/absolute|fixed/.test(position) && isPainted(box)) isAttached = false;
    }
    if (line.left < -SLACK || line.right > innerWidth + SLACK) report("leaves the window");
    return isInView;
  }

  const hitsAll = new CSSStyleSheet();
  hitsAll.replaceSync("* { pointer-events: auto !important }");
  document.adoptedStyleSheets.push(hitsAll);
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.getElementById("app");
  // With large text and the chat or an alert open, the table is only a picture, and the dock has its figures.
  const isSqueezed = root.querySelector(".large-text .game .stage")?.clientHeight < 250;
  const skipped = `.unseen, select, textarea${isSqueezed ? ", .board" : ""}`;
  const seen = [];
  for (const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT); walker.nextNode(); ) {
    const node = walker.currentNode;
    const element = node.parentElement;
    if (!node.data.trim() || element.closest(skipped) || !isShown(element)) continue;
    const report = (fault) => faults.add(`"${node.data.trim().slice(0, 30)}" ${fault}`);
    const lines = linesOf(node);
    if (parseFloat(style(element).fontSize) < SMALLEST && !element.closest(".face")) report("is too small");
    if (lines.length > 1)
      for (const { 0: word, index } of node.data.matchAll(/[^\s/-]+/g)) {
        const tops = linesOf(node, index, index + word.length).map(({ top }) => top);
        if (word.length <= LONGEST_WORD && Math.max(...tops) - Math.min(...tops) > 5) report(`breaks in "${word}"`);
      }
    for (const line of lines.filter((line) => checkBoxes(element, line, report))) {
      for (const [other, theirs] of seen)
        if (other !== element && overlap(line, theirs) && !mayCover(other, element) && !mayCover(element, other))
          report(`runs into "${other.textContent.slice(0, 30)}"`);
      seen.push([element, line]);
      for (const x of [line.left + 2, (line.left + line.right) / 2, line.right - 2]) {
        const stack = document.elementsFromPoint(x, (line.top + line.bottom) / 2);
        const depth = stack.findIndex((each) => each.contains(element));
        for (const above of stack.slice(0, Math.max(0, depth)))
          if (!element.contains(above) && isPainted(above) && isShown(above) && !mayCover(above, element))
            report(`is under ${label(above)}`);
      }
    }
  }
  document.adoptedStyleSheets.pop();

  const all = (selector) => [...root.querySelectorAll(selector)].map((each) => [each, each.getBoundingClientRect()]);
  for (const [plaque, box] of all(".plaque"))
    if (all(".slot:not([data-motion], .up, .questioned) .card").some(([, card]) => overlap(box, card)))
      faults.add(`the plaque of ${plaque.querySelector(".name").textContent} covers a card`);
  for (const [face, { width }] of all(".plaque:not(.wide-name) .avatar-face"))
    if (width < face.closest(".board").clientWidth / 10) faults.add("a face is too small");
  for (const [element, { top, bottom }] of all(".board, .arrivals, .dock .gold, .dock .red, .lobby > footer .gold"))
    if ((top < -SLACK || bottom > innerHeight + SLACK) && !element.closest(".large-text .people"))
      faults.add(`${label(element)} is out of sight`);
  for (const [element] of all(".game, .lobby.screen > main"))
    if (scrolls(element) && (element.matches(".game") || innerWidth >= 1280)) faults.add(`${label(element)} scrolls`);
  return [...faults];
};
