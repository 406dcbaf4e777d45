// Makes an element look like a new rendering of it, and leaves alone what the user has done to it.
//
// data-static   once shown, it never changes
// data-same     the server left it out, since the browser has it
// data-own      a script added it
// data-grows    children that have dropped off its start stay

/**
 * @param {Element} shown
 * @param {Element} fresh
 */
export function morph(shown, fresh) {
  if (fresh.hasAttribute("data-same") || shown.hasAttribute("data-static") || shown.isEqualNode(fresh)) return;
  for (const { name } of [...shown.attributes]) {
    if (name !== "open" && !fresh.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (name !== "open" && shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  morphChildren(shown, fresh);
}

/** @param {Node | null | undefined} node */
function idOf(node) {
  return (node instanceof Element && node.getAttribute("id")) || "";
}

/** @param {Node} node */
function isOwn(node) {
  return node instanceof Element && node.hasAttribute("data-own");
}

/** @param {Node} node */
function holdsTyping(node) {
  if (!(node instanceof Element)) return false;
  return [...node.querySelectorAll("textarea")].some((box) => box.value !== box.defaultValue);
}

/**
 * @param {Element} shown
 * @param {Element} fresh
 */
function morphChildren(shown, fresh) {
  const unused = new Set(shown.childNodes);
  const byId = new Map([...shown.children].filter(idOf).map((child) => [idOf(child), child]));
  /** @type {ChildNode | null} */
  let cursor = shown.firstChild;
  const overlap = shown.hasAttribute("data-grows") && byId.get(idOf(fresh.firstElementChild));
  for (; overlap && cursor && cursor !== overlap; cursor = cursor.nextSibling) unused.delete(cursor);

  for (const wanted of [...fresh.childNodes]) {
    const match = idOf(wanted) ? byId.get(idOf(wanted)) : nextLike(cursor, wanted);
    if (!match || match.nodeName !== wanted.nodeName || !unused.delete(match)) {
      shown.insertBefore(wanted, cursor);
      continue;
    }
    // Moving a node would cost it focus and scroll position, so the cursor moves where it can.
    if (cursor && (match === cursor || cursor.compareDocumentPosition(match) & Node.DOCUMENT_POSITION_FOLLOWING)) {
      cursor = match.nextSibling;
    } else {
      shown.insertBefore(match, cursor);
    }
    if (match instanceof Element && wanted instanceof Element) morph(match, wanted);
    else if (match.nodeValue !== wanted.nodeValue) match.nodeValue = wanted.nodeValue;
  }
  for (const node of unused) {
    if (!isOwn(node) && !holdsTyping(node)) node.remove();
  }
}

/**
 * Finds a node of the same kind with no id, without passing one that has an id.
 * @param {ChildNode | null} from
 * @param {Node} wanted
 */
function nextLike(from, wanted) {
  for (let node = from; node && !idOf(node); node = node.nextSibling) {
    if (node.nodeName === wanted.nodeName && !isOwn(node)) return node;
    if (!(wanted instanceof Element)) break;
  }
  return null;
}
