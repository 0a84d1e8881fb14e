import { applyDecorators, Get, Query, Req, Res } from '@nestjs/common';
import { ApiHeader, ApiOperation, ApiResponse } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { BotController, CurrentBot } from '../../bots/registry/access/bot-controller.js';
import type { BotCaller } from '../../bots/registry/access/bot-tokens.js';
import { CurrentPerson, PeopleController } from '../../people/identity/access/people-controller.js';
import type { PersonCaller } from '../../people/identity/access/person.js';
import { Field } from '../../platform/input/field.js';
import { trimmed } from '../../platform/input/rules.js';
import { BotStreamService } from './bot-stream.service.js';
import { PersonStreams } from './person-streams.js';

class StreamQuery {
  @Field(trimmed({ max: 200 }), {
    optional: true,
    description: "Replays everything after this frame's `cursor`.",
  })
  cursor?: string;
}

function EventStream(summary: string, description: string, example: string): MethodDecorator {
  const content = {
    'text/event-stream': { schema: { type: 'string' as const }, example: `data: ${example}\n\n:ping\n\n` },
  };
  return applyDecorators(
    ApiOperation({
      summary,
      description: `${description} The response never ends, so try it with \`curl -N\`.`,
    }),
    ApiResponse({ status: 200, description: 'One `data:` line a frame, and `:ping` when idle.', content }),
  );
}

@BotController('bot/stream', 'events')
export class BotStreamController {
  constructor(private readonly streams: BotStreamService) {}

  @Get()
  @ApiHeader({ name: 'Last-Event-ID', required: false, description: 'The same as `cursor`.' })
  @EventStream(
    "Stream the messages in the bot's DMs",
    'It starts with the newest 50 of the last day that were not streamed yet, and replaces any stream before it.',
    '{"event":"message.new","message_id":"…","conversation_id":"…","text":"Hello!","cursor":"…"}',
  )
  async open(
    @CurrentBot() bot: BotCaller,
    @Query() query: StreamQuery,
    @Req() request: Request,
    @Res() response: Response,
  ): Promise<void> {
    // Express sends HEAD here too. It must not replace the live stream or use up the backlog.
    if (request.method === 'HEAD') return void response.end();
    await this.streams.open(bot, request.get('Last-Event-ID') || query.cursor, response);
  }
}

@PeopleController('stream', 'messages')
export class PersonStreamController {
  constructor(private readonly streams: PersonStreams) {}

  @Get()
  @EventStream(
    'Stream what happens in your conversations',
    'It closes when it may have missed something: open it again and catch up with `updatedSince`.',
    '{"event":"message.new","message":{"id":"…","text":"Hello!"}}',
  )
  open(@CurrentPerson() person: PersonCaller, @Req() request: Request, @Res() response: Response): void {
    if (request.method === 'HEAD') response.end();
    else this.streams.open(person, response);
  }
}
