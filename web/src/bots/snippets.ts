/** Whole programs to paste into a terminal. None needs a package, and none holds a name that a person chose. */

export interface Snippet {
  language: string;
  purpose: string;
  code: string;
}

export function snippetsFor(origin: string, token: string, userId: string): Snippet[] {
  const base = `${origin}/api/v1/bot`;
  const echoes = 'Paste this into a terminal. The bot then echoes what you write to it.';
  return [
    {
      language: 'Node.js',
      purpose: echoes,
      code: `node --input-type=module <<'EOF'
const base = '${base}';
const headers = { authorization: 'Bearer ${token}' };
async function call(path, body) {
  const init = body && { method: 'POST', body: JSON.stringify(body) };
  const answer = await (await fetch(base + path, { headers, ...init })).json();
  if (!answer.ok) throw new Error(answer.error);
  return answer;
}
for (let cursor = ''; ; ) {
  const page = await call('/events?wait=30&cursor=' + cursor);
  for (const event of page.events) {
    const { author_type, conversation_id, text } = JSON.parse(event.payload_json);
    if (event.event_type === 'MESSAGE_CREATED' && author_type === 'user')
      await call('/messages', { conversation_id, content: 'You said: ' + text });
  }
  cursor = page.next_cursor;
}
EOF`,
    },
    {
      language: 'Python',
      purpose: echoes,
      code: `python3 <<'EOF'
import json, urllib.request as http
base = '${base}'
headers = {'authorization': 'Bearer ${token}'}
def call(path, body=None):
    data = body and json.dumps(body).encode()
    return json.load(http.urlopen(http.Request(base + path, data, headers)))
cursor = ''
while True:
    page = call('/events?wait=30&cursor=' + cursor)
    for event in page['events']:
        data = json.loads(event['payload_json'])
        if event['event_type'] == 'MESSAGE_CREATED' and data['author_type'] == 'user':
            call('/messages', {'conversation_id': data['conversation_id'],
                               'content': 'You said: ' + data['text']})
    cursor = page['next_cursor']
EOF`,
    },
    {
      language: 'curl',
      purpose: 'Paste this into a terminal. The bot sends you one direct message.',
      code: `BASE='${base}'
AUTH='authorization: Bearer ${token}'
DM=$(curl -sS "$BASE/dm" -H "$AUTH" -d '{"user_id":"${userId}"}' |
  sed 's/.*"conversation_id":"\\([^"]*\\)".*/\\1/')
curl -sS "$BASE/messages" -H "$AUTH" \\
  -d '{"conversation_id":"'"$DM"'","content":"Hello from curl"}'`,
    },
  ];
}
