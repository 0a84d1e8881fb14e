import { Injectable } from '@nestjs/common';
import { FilesService } from '../../../chat/files/files.service.js';
import { found } from '../../../platform/errors.js';
import { UsableServer } from '../servers/tool-server.entity.js';
import { BUILTIN, CallContext, ToolInput, ToolResult } from '../tool.js';
import { attachFile } from './attach-file.js';
import { BuiltinTool } from './builtin-tool.js';

/** The tools that Botyard runs itself. To owners they are one more server. */
@Injectable()
export class BuiltinTools {
  readonly server: UsableServer;
  private readonly tools: BuiltinTool[];

  constructor(files: FilesService) {
    this.tools = [attachFile(files)];
    const tools = this.tools.map(({ definition }) => ({ ...definition, ceiling: 'always_allow' as const }));
    this.server = { id: BUILTIN, name: 'Built in', availableTo: 'members', tools };
  }

  run(name: string, input: ToolInput, context: CallContext): Promise<ToolResult> {
    return found(
      this.tools.find(({ definition }) => definition.name === name),
      'tool',
    ).run(input, context);
  }
}
