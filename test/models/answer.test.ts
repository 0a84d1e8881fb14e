import fc from 'fast-check';
import { AnswerBuilder } from '../../src/agents/models/client/answer';

const chunk = (delta: object) => [{ json: '', choice: { delta } }];

function build(deltas: object[], finishReason = 'stop') {
  const builder = new AnswerBuilder();
  const pieces = deltas.map((delta) => builder.add(chunk(delta)));
  return { pieces, ...builder.finish(finishReason) };
}

test('however a text is split, each piece can be stored, they add up to it, and reasoning is in none', () => {
  const check = fc.property(fc.string({ unit: 'binary' }), (text) => {
    const halves = `${text}\0`.split('');
    const built = build(halves.map((content) => ({ content, reasoning: 'Hmm', reasoning_content: 'Hmm' })));
    expect(built.pieces.every((piece) => piece.isWellFormed())).toBe(true);
    expect([built.pieces.join(''), built.text]).toEqual(Array(2).fill(text.replaceAll('\0', '')));
  });
  fc.assert(check, { seed: 13 });
});

test('tool calls are put together from interleaved parts, and from parts that have no index', () => {
  const parts = [
    { index: 0, id: 'a', function: { name: 'one', arguments: '{"x"' } },
    { index: 1, id: 'b', function: { name: 'two' } },
    { index: 0, function: { arguments: ':1}' } },
    { id: 'c', function: { name: 'three', arguments: '{}' }, extra_content: { signed: true } },
    { id: 'd', function: { name: 'four', arguments: { y: 2 } } },
  ];
  const deltas = parts.map((part) => ({ tool_calls: [part] }));
  expect(build(deltas)).toMatchObject({
    finishReason: 'tool_calls',
    toolCalls: [
      { id: 'a', function: { name: 'one', arguments: '{"x":1}' } },
      { id: 'b', function: { name: 'two', arguments: '{}' } },
      { id: 'c', extra_content: { signed: true } },
      { id: 'd', function: { arguments: '{"y":2}' } },
    ],
  });
  expect(build(deltas, 'length')).toMatchObject({ finishReason: 'length', toolCalls: [] });
  expect(() => build(deltas, 'content_filter')).toThrow('filtered the answer');
});

test("a call's extra content is dropped if it could not be stored", () => {
  const deep = JSON.parse(`${'{"a":'.repeat(5000)}1${'}'.repeat(5000)}`);
  const signed = { google: { thought_signature: 'c2lnbmVk' } };
  const extras = [signed, { a: ['\0'] }, { '\ud800': 1 }, deep];
  const calls = extras.map((extra_content, index) => ({ index, function: { name: 'one' }, extra_content }));
  const { toolCalls } = build([{ tool_calls: calls }]);
  expect(toolCalls.map((call) => call.extra_content)).toEqual([signed, undefined, undefined, undefined]);
});
