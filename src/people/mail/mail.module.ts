import { Module } from '@nestjs/common';
import { IdentityModule } from '../identity/identity.module.js';
import { Digests } from './digests.js';
import { ForgotPasswordController, ForgottenPasswords } from './forgotten-passwords.js';
import { InviteMails } from './invite-mails.js';
import { Mailer } from './mailer.js';

@Module({
  imports: [IdentityModule],
  controllers: [ForgotPasswordController],
  providers: [Mailer, InviteMails, ForgottenPasswords, Digests],
})
export class MailModule {}
