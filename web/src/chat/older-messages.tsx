import { useEffect, useEffectEvent, useRef, type ReactNode } from 'react';
import { Loading } from '../ui/states';

/** Asks for the next page a screen or so before the reader gets here. */
export function OlderMessages({ onNear }: { onNear: () => void }): ReactNode {
  const marker = useRef<HTMLDivElement>(null);
  const notify = useEffectEvent(onNear);
  useEffect(() => {
    const element = marker.current!;
    const observer = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && notify(),
      {
        root: element.closest('.chat-scroll'),
        rootMargin: '600px 0px',
      },
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={marker} className="older">
      <Loading />
    </div>
  );
}
