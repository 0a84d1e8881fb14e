import { Block, Element, readBlocks } from '../../chat/messages/blocks.js';
import { hyperlink, literal } from '../markdown.js';

const urlOf = (element: Element): string | undefined =>
  (element.type === 'button' && element.url) || undefined;

function paragraphOf(block: Block): string {
  switch (block.type) {
    case 'text':
      return block.text;
    case 'divider':
      return '---';
    case 'fields':
      return block.fields.map(({ label, value }) => `**${literal(label)}:** ${value}`).join('\n');
    case 'image':
      return hyperlink(block.alt || block.url, block.url);
    case 'actions':
      return block.elements
        .flatMap((element) =>
          element.type === 'button' && element.url ? hyperlink(element.label, element.url) : [],
        )
        .join(' · ');
  }
}

/** A button that only opens a page is a link. Any other control works in the console alone. */
export function blocksAsMarkdown(metadataJson: string | null): {
  paragraphs: string[];
  needsConsole: boolean;
} {
  const { drawn } = readBlocks(metadataJson);
  return {
    paragraphs: drawn.map(paragraphOf),
    needsConsole: drawn.some((block) => block.type === 'actions' && !block.elements.every(urlOf)),
  };
}
