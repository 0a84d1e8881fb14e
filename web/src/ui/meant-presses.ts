/** A press counts only if the person could have seen what they were pressing. */
import { useEffect, useRef, useState, type MouseEvent, type RefObject } from 'react';
import { t } from '../i18n/translate';
import { reportShifts, watchShifts } from '../lib/layout-shifts';
import { toast } from './toasts';

/** Longer than a person needs to notice a change and hold back, and as long as a double click may take. */
const SETTLING_MS = 500;

let lastEdited: EventTarget | null = null;
window.addEventListener('input', ({ target }) => (lastEdited = target), { capture: true });

interface PressGuard<Control> {
  ref: RefObject<Control | null>;
  isSettling: boolean;
  /** Whether to act on this click, which may also stand for Enter in the control's form. */
  isMeant: (click: MouseEvent) => boolean;
}

/** Guards a control that has just appeared or moved. One whose meaning changes in place needs a new `key`. */
export function usePressGuard<Control extends HTMLElement>(): PressGuard<Control> {
  const ref = useRef<Control>(null);
  const timer = useRef<number>(undefined);
  const [isSettling, setIsSettling] = useState(true);

  useEffect(() => {
    function settle(): void {
      clearTimeout(timer.current);
      setIsSettling(true);
      timer.current = window.setTimeout(() => {
        timer.current = undefined;
        setIsSettling(false);
      }, SETTLING_MS);
    }
    settle();
    return watchShifts(ref.current!, settle);
  }, []);

  function isMeant(click: MouseEvent): boolean {
    if (click.detail > 1) return false;
    // Enter in a field that the person has just filled in is meant, wherever the form's button is.
    if (click.detail === 0 && document.activeElement === lastEdited) return true;
    reportShifts();
    // The timer knows of a shift before the state does.
    if (!isSettling && timer.current === undefined) return true;
    toast(t('That button had just appeared or moved, so nothing was done. Press it again.'), 'error');
    return false;
  }

  return { ref, isSettling, isMeant };
}
