import { useEffect } from 'react';
import { refreshSoon } from '../api/query-client';

const HIDDEN_POLL_MS = 15_000;

/** A hidden tab gives up its stream, so it polls for its alerts and for the count in its title. */
export function useHiddenTabPolling(): void {
  useEffect(() => {
    const timer = setInterval(() => {
      if (document.hidden) ['/notifications', '/conversations'].forEach(refreshSoon);
    }, HIDDEN_POLL_MS);
    return () => clearInterval(timer);
  }, []);
}
