import { Module } from '@nestjs/common';
import { FilesModule } from '../../chat/files/files.module.js';
import { IdentityModule } from '../../people/identity/identity.module.js';
import { BuiltinTools } from './builtin/builtin-tools.js';
import { ToolClient } from './client/tool-client.js';
import { GrantsController } from './grants/grants.controller.js';
import { GrantsService } from './grants/grants.service.js';
import { Surveyor } from './servers/surveyor.js';
import { ToolServersController } from './servers/tool-servers.controller.js';
import { ToolServersService } from './servers/tool-servers.service.js';
import { Toolbox } from './toolbox.js';

@Module({
  imports: [IdentityModule, FilesModule],
  controllers: [ToolServersController, GrantsController],
  providers: [ToolClient, ToolServersService, Surveyor, BuiltinTools, GrantsService, Toolbox],
  exports: [Toolbox],
})
export class ToolsModule {}
