// What Botyard itself says in Slack and Telegram. It is Markdown, except for what answers a press.
import type { OutsideText } from '../agents/tools/speakers.js';
import type { Locale } from '../people/identity/users/user.entity.js';
import { type Phrasebook, phrasebook, UNTRANSLATED } from '../platform/translation/phrasebook.js';
import SERVER_RU from '../platform/translation/server-ru.json' with { type: 'json' };

const ENGLISH = {
  howToLink: (url: string): string =>
    `I answer people who have linked their account. Get a link code in [Botyard](${url}), and send it to me in a direct message.`,
  linked: (name: string): string => `This account is now linked to ${name}. You can write to me here.`,
  unknownCode: 'This code is wrong, used or expired. Get a new one in Botyard.',
  takenAccount: 'This account is linked to someone else. That link must be ended in Botyard first.',
  greeting: 'Hello! Write to me here. Say "stop" to stop an answer, and "new topic" to start afresh.',
  tooFast: 'You are writing too fast. Wait a minute, then send that again.',
  tooLong: (most: number): string => `That message is too long. I can read ${most} characters.`,
  switchedOff: 'This bot is switched off.',
  notShared: 'I answer only my owner, because I am not shared with the team.',
  notTaken: (cause: string): string => `I could not take that message. ${cause}`,
  fileNotTaken: (name: string): string => `I could not take the file ${name}. It may be too large.`,
  unreadable: 'I can read only text and files.',
  nothingToStop: 'There is nothing to stop.',
  topicStarted: 'New topic. I have set aside what came before.',
  linkFirst: 'This does not count, because your account is not linked to Botyard.',
  notYours: 'Only an approver can decide this.',
  tooLate: 'This can no longer be decided.',
  stop: 'Stop',
  approve: 'Approve',
  deny: 'Deny',
  approveInConsole: 'This is too long to show in full. Read and approve it in Botyard.',
  argumentsInDm: 'Only approvers see the arguments: in a direct message from me, or in Botyard.',
  readFirst: 'The arguments have not reached you in a direct message. Read and approve them in Botyard.',
  ownAccount: 'This is about your own account. Open it in Botyard.',
  waitingFor: (names: string): string => `Waiting for approval by ${names}.`,
  approved: (name: string): string => `Approved by ${name}.`,
  denied: (name: string): string => `Denied by ${name}.`,
  expired: 'Expired before anyone decided.',
  askedBy: (name: string): string => `Asked for by ${name}.`,
  personalAccount: 'It uses their own account at the tool server.',
  sharedAccount: "It uses the organisation's shared account.",
  afterOutsideText: (kinds: string): string =>
    `The bot had read outside text, which may have steered it: ${kinds}.`,
  outsideText: {
    webhook: 'a post through a webhook',
    mcp: 'a post through MCP',
    guest: "a guest's message",
    forward: 'a forwarded message',
    bot: "a bot's message",
    tool_result: "a tool server's result",
    attachment: 'an attachment',
    summary: 'a summary made from outside text',
    note: 'a note made from outside text',
  } satisfies Record<OutsideText, string>,
  stillWaiting: 'This is still waiting for your approval.',
  /** For what the server has stored or thrown in English, such as why a run failed. */
  ofServer: (): Phrasebook => UNTRANSLATED,
  sources: 'Sources',
  openInConsole: 'Open in Botyard',
  inConsole: (name: string): string => `${name}, in Botyard:`,
};

export type Wording = typeof ENGLISH;

/** Made on first use, since it compiles hundreds of patterns. */
let russianPhrases: Phrasebook | undefined;

/** Translated by a model. */
const RUSSIAN: Wording = {
  howToLink: (url) =>
    `Я отвечаю тем, кто привязал свой аккаунт. Получите код привязки в [Botyard](${url}) и отправьте его мне в личном сообщении.`,
  linked: (name) => `Аккаунт привязан к пользователю ${name}. Можете писать мне здесь.`,
  unknownCode: 'Код неверен, уже использован или устарел. Получите новый в Botyard.',
  takenAccount: 'Этот аккаунт привязан к другому человеку. Сначала нужно удалить ту привязку в Botyard.',
  greeting: 'Здравствуйте! Пишите мне здесь. «Стоп» остановит ответ, а «новая тема» начнёт разговор заново.',
  tooFast: 'Вы пишете слишком часто. Подождите минуту и отправьте сообщение ещё раз.',
  tooLong: (most) => `Сообщение слишком длинное. Наибольшее число символов: ${most}.`,
  switchedOff: 'Этот бот выключен.',
  notShared: 'Я отвечаю только владельцу, потому что не открыт для команды.',
  notTaken: (cause) => `Не удалось принять сообщение. ${cause}`,
  fileNotTaken: (name) => `Не удалось принять файл ${name}. Возможно, он слишком большой.`,
  unreadable: 'Я читаю только текст и файлы.',
  nothingToStop: 'Останавливать нечего.',
  topicStarted: 'Новая тема. Прежние сообщения я больше не учитываю.',
  linkFirst: 'Нажатие не засчитано: ваш аккаунт не привязан к Botyard.',
  notYours: 'Решение может принять только тот, у кого спросили разрешение.',
  tooLate: 'Принять решение уже нельзя.',
  stop: 'Остановить',
  approve: 'Разрешить',
  deny: 'Отклонить',
  approveInConsole: 'Запрос не помещается целиком. Прочитайте и разрешите его в Botyard.',
  argumentsInDm: 'Аргументы видят только те, кто решает: в личном сообщении от меня или в Botyard.',
  readFirst: 'Аргументы не дошли до вас в личном сообщении. Прочитайте и разрешите их в Botyard.',
  ownAccount: 'Это касается вашего личного аккаунта. Откройте запрос в Botyard.',
  waitingFor: (names) => `Ждём разрешения: ${names}.`,
  approved: (name) => `Разрешено: ${name}.`,
  denied: (name) => `Отклонено: ${name}.`,
  expired: 'Время истекло, решение не принято.',
  askedBy: (name) => `По запросу: ${name}.`,
  personalAccount: 'Используется личный аккаунт этого человека на сервере инструментов.',
  sharedAccount: 'Используется общий аккаунт организации.',
  afterOutsideText: (kinds) => `Бот читал внешний текст, который мог на него повлиять: ${kinds}.`,
  outsideText: {
    webhook: 'сообщение через вебхук',
    mcp: 'сообщение через MCP',
    guest: 'сообщение гостя',
    forward: 'пересланное сообщение',
    bot: 'сообщение бота',
    tool_result: 'ответ сервера инструментов',
    attachment: 'вложение',
    summary: 'сводку по внешнему тексту',
    note: 'заметку по внешнему тексту',
  },
  stillWaiting: 'Запрос всё ещё ждёт вашего разрешения.',
  ofServer: () => (russianPhrases ??= phrasebook(SERVER_RU)),
  sources: 'Источники',
  openInConsole: 'Открыть в Botyard',
  inConsole: (name) => `${name}, в Botyard:`,
};

export const WORDINGS: Record<Locale, Wording> = { en: ENGLISH, ru: RUSSIAN };
