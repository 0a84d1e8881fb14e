/** A ref that scrolls its element into view, as little as it takes. */
export function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
}
