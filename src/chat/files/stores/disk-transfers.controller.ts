import { Get, Options, Param, Put, Req, Res } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { PublicController } from '../../../platform/http/access.js';
import { DiskTransfers } from './disk-transfers.js';

/** A signed URL is its own credential, so a page of any origin that holds one may use it. */
const ANY_ORIGIN = {
  'Access-Control-Allow-Origin': '*',
  'Access-Control-Allow-Methods': 'GET, PUT',
  'Access-Control-Allow-Headers': '*',
};

/** The far end of the disk store's URLs. They are opaque to clients, so OpenAPI leaves them out. */
@PublicController('storage', 'storage')
@ApiExcludeController()
export class DiskTransfersController {
  constructor(private readonly transfers: DiskTransfers) {}

  @Options(['uploads/:id', 'files/:id'])
  preflight(@Res() response: Response): void {
    response.writeHead(204, ANY_ORIGIN).end();
  }

  @Put('uploads/:id')
  async upload(@Param('id') id: string, @Req() request: Request, @Res() response: Response): Promise<void> {
    await this.transfers.receive(id, request, response.set(ANY_ORIGIN));
  }

  @Get('files/:id')
  async download(@Param('id') id: string, @Req() request: Request, @Res() response: Response): Promise<void> {
    await this.transfers.send(id, request, response.set(ANY_ORIGIN));
  }
}
