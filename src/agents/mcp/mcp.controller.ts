import { pipeline } from 'node:stream/promises';
import { All, createParamDecorator, type ExecutionContext, Post, Req, Res, UseGuards } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { Response } from 'express';
import { Settings } from '../../platform/config/settings.js';
import { ApiError } from '../../platform/errors.js';
import { DeclaredController } from '../../platform/http/access.js';
import { HangUp } from '../../platform/http/hang-up.js';
import { RequestBodies } from '../../platform/http/request-bodies.js';
import { Log } from '../../platform/log.js';
import { CallerThrottlerGuard } from '../../platform/throttling/caller-throttler.guard.js';
import { ApprovalTools } from './approval-tools.js';
import { ChatTools } from './chat-tools.js';
import { McpTool } from './mcp-tool.js';
import { McpGuard, type McpRequest } from './mcp.guard.js';

const Context = createParamDecorator(
  (_data: unknown, context: ExecutionContext): ExecutionContext => context,
);

/** MCP's Streamable HTTP transport, without sessions, so that any node can answer any request. */
@DeclaredController('mcp', 'people', 'MCP')
@UseGuards(McpGuard, CallerThrottlerGuard)
@ApiExcludeController()
export class McpController {
  constructor(
    private readonly settings: Settings,
    private readonly bodies: RequestBodies,
    private readonly chat: ChatTools,
    private readonly approvals: ApprovalTools,
    private readonly guard: McpGuard,
    private readonly log: Log,
  ) {}

  @Post()
  async post(
    @Req() request: McpRequest,
    @Res() response: Response,
    @HangUp() hangUp: AbortSignal,
    @Context() context: ExecutionContext,
  ): Promise<void> {
    const { body } = await this.bodies.read(request.personId, response);
    const message = body.takeJson();
    const headers = request.headers as Record<string, string>;
    const head = new Request(`${this.settings.publicUrl}/mcp`, { method: 'POST', headers });
    const { respond } = await import('./json-rpc.js');
    if (!Array.isArray(message)) {
      const reply = await respond(head, message, request.caller, this.toolsOf(request, hangUp));
      response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
      return;
    }

    const { requestsIn, repliesTo } = await import('./batches.js');
    const requests = await requestsIn(head, message);
    if (requests.length === 0) return void response.status(202).end();
    const replies = repliesTo(
      requests,
      async (one, index) => {
        if (index > 0) await this.guard.admitAgain(context);
        return respond(head, one, request.caller, this.toolsOf(request, hangUp));
      },
      this.log,
    );
    // It fails only when the caller has gone, and the rest of the batch is then left undone.
    await pipeline(replies, response.status(200).type('json')).catch(() => undefined);
  }

  /** The protocol's way to say that there is no stream to open, and no session to end. */
  @All()
  refuse(@Res({ passthrough: true }) response: Response): never {
    response.setHeader('Allow', 'POST');
    throw new ApiError('not_supported', '/mcp takes only POST.');
  }

  private toolsOf({ caller }: McpRequest, hangUp: AbortSignal): McpTool[] {
    return [...this.chat.of(caller), ...(caller.type === 'bot' ? this.approvals.of(caller, hangUp) : [])];
  }
}
