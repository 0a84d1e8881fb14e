/** How many messages one transaction erases. Sends to their conversation wait for it. */
export const ERASED_AT_ONCE = 25;
