import { Injectable } from '@nestjs/common';
import { PersonActor } from '../../../platform/actor.js';
import { Queryable } from '../../../platform/database/statement.js';
import { Tx } from '../../../platform/database/transaction.js';
import { lockPerson } from '../users/lock-person.js';
import { User } from '../users/user.entity.js';
import { MAIL_TOPICS, MailTopic, PreferenceChange } from './preferences.js';

@Injectable()
export class PreferencesService {
  read({ manager }: Queryable, { id }: PersonActor): Promise<User> {
    return manager.findOneByOrFail(User, { id });
  }

  async update(tx: Tx, person: PersonActor, { locale, email }: PreferenceChange): Promise<User> {
    const user = await lockPerson(tx, person);
    const isWanted = (topic: MailTopic): boolean => email?.[topic] ?? !user.mutedMail.includes(topic);
    await tx.update(user, { locale, mutedMail: MAIL_TOPICS.filter((topic) => !isWanted(topic)) });
    return user;
  }
}
