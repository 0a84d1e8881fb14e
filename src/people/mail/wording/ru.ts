import { CapFacts } from '../../notifications/notices.js';
import type { Wording } from './wording.js';

const FOR_A_WEEK = 'Ссылка одноразовая и действует семь дней.';

const RUN_ENDINGS: Record<string, string> = {
  completed: 'выполнен',
  failed: 'ошибка',
  cancelled: 'отменён',
  expired: 'время истекло',
};

function capInWords(percent: number, { botName, whose }: CapFacts): string {
  if (whose === 'owner') return `Ваши боты израсходовали ${percent}% общего лимита на этот месяц.`;
  if (whose === 'organisation') return `Организация израсходовала ${percent}% бюджета моделей на этот месяц.`;
  return `Бот ${botName} израсходовал ${percent}% лимита на этот месяц.`;
}

const inChannel = (name: string | null): string => (name ? ` в #${name}` : '');

/** Translated by a model. Sentences about people are in the present tense, which has no gender. */
export const RUSSIAN: Wording = {
  links: {
    invite: (organisation, url) => ({
      subject: `Приглашение в «${organisation}» в Botyard`,
      paragraphs: [
        `Вас приглашают в «${organisation}» в Botyard. Чтобы войти, откройте ссылку:`,
        url,
        FOR_A_WEEK,
      ],
    }),
    reset: (organisation, url) => ({
      subject: `Новая ссылка для входа в «${organisation}»`,
      paragraphs: [`Администратор «${organisation}» создал для вас новую ссылку для входа:`, url, FOR_A_WEEK],
    }),
    forgotten: (organisation, url) => ({
      subject: `Сброс пароля для «${organisation}»`,
      paragraphs: [
        `Чтобы задать новый пароль для «${organisation}» в Botyard, откройте ссылку:`,
        url,
        'Ссылка одноразовая и действует час. Если вы её не запрашивали, ничего не делайте: пароль останется прежним.',
      ],
    }),
  },
  notices: {
    run_finished: ({ botName, status }) =>
      `Бот ${botName} завершил запуск: ${RUN_ENDINGS[status] ?? status}.`,
    task_review: ({ botName }) => `Бот ${botName} выполнил задачу, и она ждёт проверки.`,
    approval_pending: ({ botName }) => `Бот ${botName} ждёт вашего разрешения.`,
    spend_cap_near: (facts) => capInWords(80, facts),
    spend_cap_reached: (facts) => capInWords(100, facts),
    api_key_created: ({ makerName, keyName }) =>
      `Создан API-ключ, который действует от вашего имени: ${keyName}. Автор: ${makerName}.`,
    mention: ({ authorName, channelName }) => `${authorName} упоминает вас${inChannel(channelName)}.`,
    direct_message: ({ authorName }) => `${authorName} пишет вам.`,
    thread_reply: ({ authorName, channelName }) =>
      `${authorName} отвечает в вашей ветке${inChannel(channelName)}.`,
  },
  andAlike: (count) => `И ещё похожих: ${count}.`,
  unreadCount: (count) => `Непрочитанных уведомлений в Botyard: ${count}`,
  footer: (inboxUrl) =>
    `Все уведомления: ${inboxUrl}\nЧтобы получать меньше писем, выберите там «Уведомления» в меню учётной записи.`,
};
