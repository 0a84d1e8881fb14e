/** A page ends with the item that takes it to this size, whatever its `limit`, so that no answer is large. */
export const MOST_PAGE_BYTES = 1024 * 1024;

/** How many of the first items make a page. It is never none of them, so a reader always moves on. */
export function countFitting<Item>(
  items: Item[],
  limit: number,
  jsonOf: (item: Item) => string = JSON.stringify,
  mostBytes: number = MOST_PAGE_BYTES,
): number {
  let count = 0;
  let bytes = 0;
  for (const item of items) {
    if (count === limit || bytes >= mostBytes) break;
    bytes += Buffer.byteLength(jsonOf(item));
    count++;
  }
  return count;
}
