/** Whole programs to paste into a terminal. None holds a name that a person chose. */

export interface Snippet {
  language: 'Node.js' | 'Python' | 'curl';
  code: string;
}

export function snippetsFor(origin: string, token: string, userId: string): Snippet[] {
  const base = `${origin}/api/v1/bot`;
  return [
    {
      language: 'Node.js',
      code: `npm install --prefix my-bot --no-package-lock --no-audit --allow-remote=all '${origin}/downloads/botyard-sdk.tgz' &&
cd my-bot && node --input-type=module <<'EOF'
import { Bot } from 'botyard-sdk';
const bot = new Bot({ url: '${origin}', token: '${token}' });
bot.onMessage((message, chat) => chat.reply('You said: ' + message.text));
console.log('The bot is listening. Ctrl-C stops it.');
await bot.start();
EOF`,
    },
    {
      language: 'Python',
      code: `python3 <<'EOF'
import json, time, urllib.request as http
base = '${base}'
headers = {'authorization': 'Bearer ${token}'}
def call(path, body=None, more={}):
    data = body and json.dumps(body).encode()
    while True:
        try:
            return json.load(http.urlopen(http.Request(base + path, data, {**headers, **more}), timeout=45))
        except OSError as error:
            # A server that is busy or away is tried again, and a refused reply is passed over.
            status = getattr(error, 'code', 503)
            if status == 401: raise
            if status < 429: return print(error)
            time.sleep(1)
cursor = ''
while True:
    page = call('/events?wait=30&cursor=' + cursor)
    for event in page['events']:
        data = json.loads(event['payload_json'])
        if event['event_type'] == 'MESSAGE_CREATED' and data['author_type'] == 'user' and data['text']:
            reply = {'conversation_id': data['conversation_id'], 'content': ('You said: ' + data['text'])[:16000]}
            call('/messages', reply, {'idempotency-key': event['event_id']})
    cursor = page['next_cursor']
EOF`,
    },
    {
      language: 'curl',
      code: `BASE='${base}'
AUTH='authorization: Bearer ${token}'
DM=$(curl -sS "$BASE/dm" -H "$AUTH" -d '{"user_id":"${userId}"}' |
  sed 's/.*"conversation_id":"\\([^"]*\\)".*/\\1/')
curl -sS "$BASE/messages" -H "$AUTH" \\
  -d '{"conversation_id":"'"$DM"'","content":"Hello from curl"}'`,
    },
  ];
}
