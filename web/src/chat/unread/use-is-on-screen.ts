import { useEffect, useState, type RefObject } from 'react';

/** On a narrow screen an open thread hides its conversation, which stays mounted. */
export function useIsOnScreen(element: RefObject<HTMLElement | null>): boolean {
  const [isOnScreen, setIsOnScreen] = useState(false);
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setIsOnScreen(entry!.contentRect.width > 0));
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, [element]);
  return isOnScreen;
}
