/** The only way from a bot's or a person's text to an `href` or `src`. */
function withProtocol(url: string | null | undefined, protocols: string[]): string | undefined {
  const parsed = url ? URL.parse(url) : null;
  return parsed && protocols.includes(parsed.protocol) ? parsed.href : undefined;
}

export const safeLink = (url?: string | null): string | undefined =>
  withProtocol(url, ['https:', 'http:', 'mailto:']);
export const safeImage = (url?: string | null): string | undefined => withProtocol(url, ['https:']);
