import type { KeyboardEvent } from 'react';

/** A phone's keyboard covers half the screen and has no Shift+Enter, so it is neither raised nor sent from. */
export const HAS_TOUCH_KEYBOARD = matchMedia('(pointer: coarse)').matches;

/** Enter sends, unless it confirms a word of an input method. */
export function isSendKey(event: KeyboardEvent): boolean {
  return event.key === 'Enter' && !event.shiftKey && !event.nativeEvent.isComposing && !HAS_TOUCH_KEYBOARD;
}
