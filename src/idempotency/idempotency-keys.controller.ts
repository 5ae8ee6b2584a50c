import { Controller, Get, Param } from '@nestjs/common';
import { MaxLength } from 'class-validator';
import { CurrentCaller, type Caller } from '../http/caller.js';
import { Endpoint, ROLES } from '../http/endpoint.js';
import { Field } from '../http/input/field.js';
import { QueryInput } from '../http/input/input.js';
import { Reading } from '../http/input/reading.js';
import { text } from '../http/input/text-forms.js';
import { pageOf, PageQuery, rowsFor, type Page } from '../http/page.js';
import { notFound } from '../http/problem.js';
import { AttemptLog, type KeyHistory } from './attempt-log.js';
import { keyForm } from './key.js';

class CorrelationQuery extends PageQuery {
  @Field(text, { example: 'checkout-7f3a' }) @MaxLength(64) correlationId!: string;
}

export interface KeyHistoryPage extends Page<KeyHistory> {}

@Controller('v1/idempotency-keys')
export class IdempotencyKeysController {
  constructor(private readonly attempts: AttemptLog) {}

  @Get()
  @Endpoint({
    summary: 'Find the keys that were sent under a correlation id',
    access: ROLES,
    query: CorrelationQuery,
    answer: 'KeyHistoryPage',
  })
  async search(@CurrentCaller() { tenantId }: Caller, @QueryInput() query: CorrelationQuery): Promise<KeyHistoryPage> {
    const after = Buffer.from(query.cursor ?? '', 'base64url')
      .toString()
      .replaceAll('\0', '');
    const keys = await this.attempts.keysOfCorrelation(tenantId, query.correlationId, after, rowsFor(query));
    const { data, nextCursor } = pageOf(keys, query, (key) => Buffer.from(key).toString('base64url'));
    return { data: await this.attempts.historiesOf(tenantId, data), nextCursor };
  }

  @Get(':key')
  @Endpoint({ summary: 'See what became of a key, and every attempt with it', access: ROLES, answer: 'KeyHistory' })
  async get(@CurrentCaller() { tenantId }: Caller, @Param('key') given: string): Promise<KeyHistory> {
    const key = keyForm.read(given, new Reading('UTC'));
    const [history] = key ? await this.attempts.historiesOf(tenantId, [key]) : [];
    if (!history || (!history.scope && history.attempts.length === 0)) throw notFound('key');
    return history;
  }
}
