import type { Contact } from '../api/types';
import { markedText, rewrite, textNode, type MarkdownNode } from './markdown-tree';

interface Options {
  members: Contact[];
  mentionIds?: string[];
}

const escapeForPattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** Marks `<@id>`, and `@name` where the server saw a mention. Code is left alone, as it holds no text nodes. */
export function remarkMentions({ members, mentionIds = [] }: Options): (tree: MarkdownNode) => void {
  const names = new Map<string, string>();
  for (const { id, name } of members) {
    names.set(`<@${id}>`, name);
    if (mentionIds.includes(id)) names.set(`@${name.toLowerCase()}`, name);
  }
  if (names.size === 0) return () => {};

  const byName = [...names.keys()].filter((key) => key.startsWith('@')).sort((a, b) => b.length - a.length);
  const spellings = [
    '<@[0-9a-f-]{36}>',
    ...byName.map((key) => `${escapeForPattern(key)}(?![\\p{L}\\p{N}])`),
  ];
  const pattern = new RegExp(`(${spellings.join('|')})`, 'iu');

  function toNode(piece: string): MarkdownNode {
    const name = names.get(piece.toLowerCase());
    return name === undefined ? textNode(piece) : markedText('bdi', 'mention', `@${name}`);
  }

  return (tree) =>
    rewrite(tree, (node) => (node.type === 'text' ? (node.value ?? '').split(pattern).map(toNode) : node));
}
