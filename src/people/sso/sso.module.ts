import { Module } from '@nestjs/common';
import { IdentityModule } from '../identity/identity.module.js';
import { AttemptCookie } from './attempt-cookie.js';
import { OidcClient } from './oidc-client.js';
import { SsoController } from './sso.controller.js';
import { SsoService } from './sso.service.js';

@Module({
  imports: [IdentityModule],
  controllers: [SsoController],
  providers: [OidcClient, AttemptCookie, SsoService],
})
export class SsoModule {}
