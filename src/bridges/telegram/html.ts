import { Lexer, MarkedToken, Token, Tokens } from 'marked';
import { isTooIntricate } from '../markdown.js';

/** Of a message's text, without its tags. */
export const MOST_CHARACTERS = 4096;

/** Telegram drops a link to a host without a dot, and `tg:` links can mention people. */
const LINKABLE = /^https?:\/\/[^/?#\s]+\.[^/?#\s]/i;

const escaped = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('"', '&quot;');

/** Outside code, Telegram makes a mention of any `@name`. An invisible joiner after the sign prevents that. */
const words = (text: string): string => escaped(text).replace(/(?<![a-z0-9])@/gi, '@\u2060');

function visibleLength(html: string): number {
  return html
    .replace(/<[^>]*>/g, '')
    .replace(/&\w+;/g, '&')
    .trim().length;
}

function anchor(label: string, url: string = ''): string {
  if (LINKABLE.test(url)) return `<a href="${escaped(url)}">${label || words(url)}</a>`;
  return /^https?:/i.test(url) && label !== words(url) ? `${label} (${words(url)})` : label;
}

/** Markdown text may spell characters as entities, and Telegram knows only these. */
const withEntities = (html: string): string => html.replace(/&amp;(lt|gt|amp|quot);/g, '&$1;');

interface Nesting {
  indent: string;
  isQuoted: boolean;
}

function listOf({ items, ordered, start }: Tokens.List, nesting: Nesting): string {
  const inner = { ...nesting, indent: `${nesting.indent}   ` };
  return items
    .map(({ tokens, task, checked }, index) => {
      const bullet = ordered ? `${Number(start) + index}.` : '•';
      const box = checked ? '☑' : '☐';
      return `${nesting.indent}${task ? box : bullet} ${renderAll(tokens, inner, '\n')}`;
    })
    .join('\n');
}

function renderAll(tokens: Token[], nesting: Nesting, gap: string = ''): string {
  return tokens
    .map((token) => render(token as MarkedToken, nesting))
    .filter(Boolean)
    .join(gap);
}

function render(token: MarkedToken, nesting: Nesting): string {
  switch (token.type) {
    case 'paragraph':
      return renderAll(token.tokens, nesting);
    case 'heading':
    case 'strong':
      return `<b>${renderAll(token.tokens, nesting)}</b>`;
    case 'em':
      return `<i>${renderAll(token.tokens, nesting)}</i>`;
    case 'del':
      return `<s>${renderAll(token.tokens, nesting)}</s>`;
    case 'codespan':
      return `<code>${escaped(token.text)}</code>`;
    case 'code': {
      const language = /^[\w#+-]+/.exec(token.lang ?? '')?.[0];
      const code = escaped(token.text);
      return `<pre>${language ? `<code class="language-${language}">${code}</code>` : code}</pre>`;
    }
    case 'table':
      return `<pre>${escaped(token.raw.trim())}</pre>`;
    case 'blockquote': {
      // Quotations cannot be nested.
      const quoted = renderAll(token.tokens, { ...nesting, isQuoted: true }, '\n\n');
      return nesting.isQuoted ? quoted : `<blockquote>${quoted}</blockquote>`;
    }
    case 'list':
      return listOf(token, nesting);
    case 'link':
      return anchor(renderAll(token.tokens, nesting), token.href);
    case 'image':
      return anchor(words(token.text), token.href);
    case 'br':
      return '\n';
    case 'hr':
      return '———';
    case 'space':
    case 'def':
    case 'checkbox':
      return '';
    case 'escape':
      return words(token.text);
    case 'text':
      return token.tokens ? renderAll(token.tokens, nesting) : withEntities(words(token.text));
    default:
      return words(token.raw.trim());
  }
}

function translated(markdown: string): string {
  if (isTooIntricate(markdown)) return '';
  try {
    return renderAll(Lexer.lex(markdown), { indent: '', isQuoted: false }, '\n\n');
  } catch {
    // Thousands of nested marks overflow the parser's stack.
    return '';
  }
}

export const asWritten = (markdown: string): string => `<pre>${escaped(markdown)}</pre>`;

/** Markdown as the HTML that Telegram takes. Where that would be empty, slow or too long, the text goes as it was written. */
export function asHtml(markdown: string): string {
  const html = translated(markdown);
  const length = visibleLength(html);
  return length > 0 && length <= MOST_CHARACTERS ? html : asWritten(markdown);
}
