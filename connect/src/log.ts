/** Names and titles come from other people, so their control characters must not reach the terminal. */
export function log(text: string): void {
  console.log(new Date().toTimeString().slice(0, 8), text.replace(/\p{Cc}+/gu, ' '));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
