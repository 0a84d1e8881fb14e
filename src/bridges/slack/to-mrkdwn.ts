import { lexer, MarkedToken, Token, Tokens } from 'marked';
import { isTooIntricate } from '../markdown.js';

const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

/** Every ping in Slack is written in angle brackets, so none is left of a text that has passed through here. */
const escaped = (text: string): string => text.replace(/[&<>]/g, (character) => ESCAPES[character]!);

/** Markdown's prose may hold the same three entities as Slack's. */
const prose = (text: string): string => escaped(text).replace(/&amp;(amp|lt|gt);/g, '&$1;');

/** Slack has no longer fence, so an invisible character keeps three backticks from ending the block. */
const fenced = (code: string): string => `\`\`\`\n${escaped(code).replace(/`(?=``)/g, '`\u200b')}\n\`\`\``;

function hyperlink(url: string, label: string): string {
  if (!/^(https?:\/\/|mailto:)\S/i.test(url)) return label;
  const target = escaped(url.replaceAll('&amp;', '&').replace(/[\s<>|`]/g, encodeURIComponent));
  return !label || label === target ? `<${target}>` : `<${target}|${label.replaceAll('\n', ' ')}>`;
}

/** The words alone, for a place where Slack shows no formatting. */
function wordsOf(tokens: Token[]): string {
  return (tokens as MarkedToken[])
    .map((token) => {
      if ('tokens' in token && token.tokens) return wordsOf(token.tokens);
      return 'text' in token ? token.text : ' ';
    })
    .join('');
}

/** `open` holds the marks that are in force, since Slack cannot nest one in itself, or carry one over a line's end. */
function marked(mark: string, tokens: Token[], open: string): string {
  const inner = inline(tokens, open + mark);
  return open.includes(mark) ? inner : inner.replace(/\S(.*\S)?/g, `${mark}$&${mark}`);
}

function inline(tokens: Token[], open: string = ''): string {
  return (tokens as MarkedToken[])
    .map((token) => {
      switch (token.type) {
        case 'strong':
          return marked('*', token.tokens, open);
        case 'em':
          return marked('_', token.tokens, open);
        case 'del':
          return marked('~', token.tokens, open);
        case 'codespan':
          return token.text.includes('`') ? fenced(token.text) : `\`${escaped(token.text)}\``;
        // An image stays a link, because fetching it could carry away whatever its address holds.
        case 'link':
        case 'image':
          return hyperlink(token.href, prose(wordsOf(token.tokens)));
        case 'br':
          return '\n';
        case 'checkbox':
          return '';
        case 'escape':
          return escaped(token.text);
        case 'text':
          return token.tokens ? inline(token.tokens, open) : prose(token.text);
        default:
          return escaped(token.raw);
      }
    })
    .join('');
}

function list({ items, ordered, start }: Tokens.List): string {
  return items
    .map(({ tokens, task, checked }, index) => {
      const bullet = task ? (checked ? '☑' : '☐') : ordered ? `${Number(start) + index}.` : '•';
      const parts = tokens.map((token) => {
        const text = block(token);
        return token.type === 'list' ? text.replace(/^(?=\s*([•☑☐]|\d+\.) )/gm, '    ') : text;
      });
      return `${bullet} ${parts.filter(Boolean).join('\n')}`;
    })
    .join('\n');
}

/** Slack's text has no tables. Columns line up in code, where a link would be lost, so a table with links becomes lines. */
function table({ header, rows }: Tokens.Table): string {
  const cells = [header, ...rows];
  const lines = cells.map((row, index) =>
    row.map(({ tokens }) => (index === 0 ? marked('*', tokens, '') : inline(tokens))).join(' | '),
  );
  if (lines.some((line) => line.includes('<'))) return lines.join('\n');
  const words = cells.map((row) => row.map(({ tokens }) => wordsOf(tokens)));
  const widths = header.map((_, column) => Math.max(...words.map((row) => row[column]?.length ?? 0)));
  const padded = words.map((row) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)));
  return fenced(padded.map((row) => row.join('  ').trimEnd()).join('\n'));
}

function block(given: Token): string {
  const token = given as MarkedToken;
  switch (token.type) {
    case 'space':
    case 'def':
      return '';
    case 'paragraph':
      return inline(token.tokens);
    case 'heading':
      return marked('*', token.tokens, '');
    case 'code':
      return fenced(token.text);
    case 'blockquote':
      return blocks(token.tokens).replace(/^(> )?/gm, '> ');
    case 'list':
      return list(token);
    case 'table':
      return table(token);
    case 'hr':
      return '———';
    default:
      return inline([token]).trimEnd();
  }
}

function blocks(tokens: Token[]): string {
  return tokens.map(block).filter(Boolean).join('\n\n');
}

/** Markdown as Slack's mrkdwn. What cannot be read, or would show nothing, is left as it was written. */
export function toMrkdwn(markdown: string): string {
  try {
    return (!isTooIntricate(markdown) && blocks(lexer(markdown)).trim()) || escaped(markdown);
  } catch {
    // Quotes or lists that nest a thousand deep overflow the stack.
    return escaped(markdown);
  }
}
