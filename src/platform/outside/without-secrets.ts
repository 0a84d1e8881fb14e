/** A service's words, which may quote what it was sent. */
export function withoutSecrets(text: string, secrets: (string | null)[]): string {
  return secrets.reduce<string>(
    (rest, secret) => (secret ? rest.replaceAll(secret, '[secret]') : rest),
    text,
  );
}
