/** A run that is working, failed or was stopped shows a status or half an answer, which would mislead the model. */
function isUnfinishedRun({ bot_metadata_json }) {
  const run = JSON.parse(bot_metadata_json ?? 'null')?.agent_run;
  return Boolean(run) && run.status !== 'completed';
}

/** Many chat templates refuse two turns of one role in a row, and a first turn that is not the user's. */
function alternating(turns) {
  const joined = [];
  for (const turn of turns) {
    const last = joined.at(-1);
    if (last?.role === turn.role) last.content += `\n\n${turn.content}`;
    else if (last || turn.role === 'user') joined.push(turn);
  }
  return joined;
}

/** The bot's standing rules, the conversation so far, and last the message to answer. */
export function promptFor(profile, history, message) {
  const isMine = ({ author_id }) => author_id === profile.id;
  const turnOf = (said) => {
    if (isMine(said)) return { role: 'assistant', content: said.text };
    const speaker = message.conversation_type === 'dm' ? '' : `${said.author_name}: `;
    return { role: 'user', content: speaker + said.text.replaceAll(`<@${profile.id}>`, `@${profile.name}`) };
  };
  // A later question gets an answer of its own.
  const context = history.filter(
    (said) => said.text && !isUnfinishedRun(said) && (isMine(said) || said.msg_index < message.msg_index),
  );
  const rules = [`You are ${profile.name}, a bot in a team's chat.`, profile.description].filter(Boolean);
  return [{ role: 'system', content: rules.join('\n\n') }, ...alternating([...context, message].map(turnOf))];
}
