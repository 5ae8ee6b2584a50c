import { Controller, Get, Post, Put, type Type } from '@nestjs/common';
import { CurrentCaller, type Caller } from '../../http/caller.js';
import { ACCOUNTANTS, ADMINS, Endpoint, ISSUERS } from '../../http/endpoint.js';
import { BodyInput } from '../../http/input/input.js';
import { ConnectionHealth, type ConnectionAnswer } from '../connection/connection-health.js';
import type { ConnectionDto } from '../connection/connection.dto.js';
import { Connections } from '../connection/connections.js';
import { codeOf, type SourceSpec } from '../source.js';
import { SyncWorker } from '../work/sync-worker.js';
import { SyncDto } from './sales.dto.js';

export interface SyncAnswer {
  operationId: string;
}

export function connectionController(spec: SourceSpec): Type {
  const { name, title, connectionAnswer: answer } = spec;
  const notConnected = { 404: [codeOf(name, 'NOT_CONNECTED')] };

  @Controller(`v1/${name}`)
  class ConnectionController {
    constructor(
      private readonly connections: Connections,
      private readonly health: ConnectionHealth,
      private readonly syncs: SyncWorker,
    ) {}

    @Get()
    @Endpoint({
      summary: `Read the ${title} settings, without the secrets`,
      access: ACCOUNTANTS,
      answer,
      problems: notConnected,
    })
    get(@CurrentCaller() { tenantId }: Caller): Promise<ConnectionAnswer> {
      return this.health.describe(tenantId, spec);
    }

    @Put()
    @Endpoint({
      summary: `Connect ${title}, or change its settings`,
      access: ADMINS,
      body: spec.connectionDto,
      answer,
      problems: { 422: [...spec.connectionProblems, 'RULE_VIOLATION'] },
    })
    async put(@CurrentCaller() caller: Caller, @BodyInput() body: ConnectionDto): Promise<ConnectionAnswer> {
      await this.health.resume(await this.connections.put(caller, spec, body), spec);
      return this.get(caller);
    }

    @Post('sync')
    @Endpoint({
      summary: `Look through ${title}'s sales and refunds of some days`,
      access: ISSUERS,
      body: SyncDto,
      status: 202,
      answer: 'SyncAnswer',
      problems: notConnected,
    })
    async sync(@CurrentCaller() caller: Caller, @BodyInput() body: SyncDto): Promise<SyncAnswer> {
      return { operationId: await this.syncs.start(caller, spec, body) };
    }
  }
  return ConnectionController;
}
