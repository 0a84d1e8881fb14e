import { RUSSIAN_NOTICES } from '../../notifications/russian-notices.js';
import type { Wording } from './wording.js';

const FOR_A_WEEK = 'Ссылка одноразовая и действует семь дней.';

/** Translated by a model. */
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
  notices: RUSSIAN_NOTICES,
  andAlike: (count) => `И ещё похожих: ${count}.`,
  unreadCount: (count) => `Непрочитанных уведомлений в Botyard: ${count}`,
  footer: (inboxUrl) =>
    `Все уведомления: ${inboxUrl}\nЧтобы получать меньше писем, выберите там «Уведомления» в меню учётной записи.`,
};
