import { useEffect, useState, type RefObject } from 'react';

/** True from the moment that the element is first scrolled into view. */
export function useHasBeenSeen(element: RefObject<HTMLElement | null>): boolean {
  const [hasBeenSeen, setHasBeenSeen] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => {
      if (entries.some(({ isIntersecting }) => isIntersecting)) setHasBeenSeen(true);
    });
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, [element]);
  return hasBeenSeen;
}
