/** Tells an element when a change to the page has moved it. The person's own scrolling is no such change. */

interface Watch {
  place: DOMRect;
  onShift: () => void;
}

const watches = new Map<Element, Watch>();
let hasPageChanged = false;

/** Reports the shifts that have happened so far, without waiting for the next frame. */
export function reportShifts(): void {
  if (!hasPageChanged) return;
  hasPageChanged = false;
  for (const [element, watch] of watches) {
    const place = element.getBoundingClientRect();
    // A smaller step cannot put an element where its neighbour was.
    const hasShifted =
      Math.abs(place.x - watch.place.x) > place.width / 2 ||
      Math.abs(place.y - watch.place.y) > place.height / 2;
    watch.place = place;
    if (hasShifted) watch.onShift();
  }
}

function noticeChange(): void {
  if (hasPageChanged) return;
  hasPageChanged = true;
  // After the frame, when the browser has laid the change out and adjusted the scrolling to it.
  requestAnimationFrame(() => setTimeout(reportShifts));
}

function acceptPlaces(): void {
  if (hasPageChanged) return;
  for (const [element, watch] of watches) watch.place = element.getBoundingClientRect();
}

new MutationObserver(noticeChange).observe(document.body, {
  subtree: true,
  childList: true,
  characterData: true,
  attributeFilter: ['class', 'style', 'hidden', 'open'],
});
document.addEventListener('load', noticeChange, { capture: true });
// Scrolling brings new things under the pointer, and they may change the page before the `scroll` event comes.
for (const ownDoing of ['scroll', 'pointerover', 'resize', 'input', 'transitionend', 'animationend'])
  window.addEventListener(ownDoing, acceptPlaces, { capture: true, passive: true });

/** Returns the function that ends the watch. */
export function watchShifts(element: Element, onShift: () => void): () => void {
  watches.set(element, { place: element.getBoundingClientRect(), onShift });
  return () => watches.delete(element);
}
