let ownerId: string | undefined;

/** The person this window was opened for. Its drafts and its writes are theirs, whoever signs in later. */
export const windowOwnerId = (): string | undefined => ownerId;

/** Returns whether the window is this person's. If it was another's, it reloads. */
export function claimWindow(userId: string): boolean {
  ownerId ??= userId;
  if (ownerId !== userId) location.reload();
  return ownerId === userId;
}
