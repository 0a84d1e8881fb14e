import fc from 'fast-check';
import { readBlocks } from '../../src/chat/messages/blocks';
import { parseBlocks } from '../../web/src/chat/parse-blocks';

test('the console draws exactly the blocks that the server accepts clicks on', () => {
  const mostly = (usual: fc.Arbitrary<unknown>) =>
    fc.oneof({ weight: 6, arbitrary: usual }, fc.constantFrom(undefined, null, 7, 'x', [], {}));
  const text = mostly(fc.constantFrom('', 'a'));
  const listOf = (item: fc.Arbitrary<unknown>) => mostly(fc.array(mostly(item), { maxLength: 3 }));
  const pairs = listOf(fc.record({ label: text, value: text }));
  const element = fc.record({
    type: mostly(fc.constantFrom('button', 'select')),
    ...{
      action_id: text,
      label: text,
      value: text,
      style: text,
      url: text,
      placeholder: text,
      options: pairs,
    },
  });
  const block = fc.record({
    type: mostly(fc.constantFrom('text', 'divider', 'fields', 'image', 'actions')),
    ...{ text, url: text, alt: text, fields: pairs, elements: listOf(element) },
  });

  fc.assert(
    fc.property(mostly(fc.record({ blocks: listOf(block) })), (metadata) => {
      const json = JSON.stringify(metadata) ?? null;
      expect(parseBlocks(json)).toEqual(readBlocks(json).drawn);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
