import { Block, readBlocks } from '../messages/blocks.js';
import { Message } from '../messages/message.entity.js';

export type Content = Pick<Message, 'text' | 'metadataJson' | 'attachments'>;

function textsOf(block: Block): string[] {
  switch (block.type) {
    case 'text':
      return [block.text];
    case 'fields':
      return block.fields.map(({ label, value }) => `${label}: ${value}`);
    case 'image':
      return [block.alt];
    case 'actions':
      return block.elements.map((element) =>
        element.type === 'button' ? element.label : (element.placeholder ?? ''),
      );
    case 'divider':
      return [];
  }
}

/** All that a reader sees of a message: its text, its blocks and the names of its files. */
export function searchableText({ text, metadataJson, attachments }: Content): string {
  const blocks = readBlocks(metadataJson).drawn.flatMap(textsOf);
  return [text, ...blocks, ...attachments.map(({ file_name }) => file_name)].filter(Boolean).join('\n');
}
