import { useState, type KeyboardEvent } from 'react';

interface ActiveOption {
  index: number;
  /** Moves with the arrow keys, and says whether the key was one. */
  onArrow: (event: KeyboardEvent) => boolean;
  reset: () => void;
}

/** The highlighted row of a list that is steered from a text field. */
export function useActiveOption(count: number): ActiveOption {
  const [chosen, setChosen] = useState(0);
  const index = Math.min(chosen, count - 1);
  return {
    index,
    reset: () => setChosen(0),
    onArrow(event) {
      if (count === 0 || (event.key !== 'ArrowDown' && event.key !== 'ArrowUp')) return false;
      event.preventDefault();
      setChosen((index + (event.key === 'ArrowDown' ? 1 : count - 1)) % count);
      return true;
    },
  };
}
