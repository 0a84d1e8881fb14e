/** The parts of a parsed Markdown tree that the console's plugins use. */
export interface MarkdownNode {
  type: string;
  value?: string;
  url?: string;
  title?: string | null;
  lang?: string | null;
  meta?: string | null;
  ordered?: boolean | null;
  align?: (string | null)[];
  children?: MarkdownNode[];
  position?: { start: { offset: number }; end: { offset: number } };
  data?: object;
}

export const textNode = (value: string): MarkdownNode => ({ type: 'text', value });

/** Text in an element of the given tag and class. */
export function markedText(tag: string, className: string, value: string): MarkdownNode {
  const data = { hName: tag, hProperties: { className: [className] } };
  return { type: className, data, children: [textNode(value)] };
}

/** Puts what `change` gives in the place of each node, from the leaves up. */
export function rewrite(
  parent: MarkdownNode,
  change: (node: MarkdownNode) => MarkdownNode | MarkdownNode[],
): void {
  parent.children &&= parent.children.flatMap((node) => {
    rewrite(node, change);
    return change(node);
  });
}
