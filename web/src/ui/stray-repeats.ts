const CONTROLS = 'a, button, label, input, select, [role="option"], [role="menuitem"]';

/** Keeps the rest of a double click, or of a held Enter, from whatever its first press uncovered. */
export function ignoreStrayRepeats(): void {
  let firstPressed: Element | null = null;

  function onClick(click: MouseEvent): void {
    const control = (click.target as Element).closest(CONTROLS);
    if (click.detail === 1) firstPressed = control;
    else if (click.detail > 1 && control !== firstPressed) swallow(click);
  }

  function onKeyDown(press: KeyboardEvent): void {
    if (press.key === 'Enter' && press.repeat && !(press.target instanceof HTMLTextAreaElement))
      swallow(press);
  }

  window.addEventListener('click', onClick, { capture: true });
  window.addEventListener('keydown', onKeyDown, { capture: true });
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}
