import { Controller, Get, Post } from '@nestjs/common';
import { IsOptional, MaxLength } from 'class-validator';
import { CurrentCaller, type Caller } from '../http/caller.js';
import { Endpoint, ROLES } from '../http/endpoint.js';
import { IdParam } from '../http/id-param.js';
import { Field } from '../http/input/field.js';
import { QueryInput } from '../http/input/input.js';
import { text } from '../http/input/text-forms.js';
import { idCursor, pageOf, PageQuery, rowsFor, type Page } from '../http/page.js';
import { Attention, type AttentionEntry } from './attention.js';

class AttentionQuery extends PageQuery {
  @Field(text, { example: 'possibleDuplicate' }) @IsOptional() @MaxLength(100) kind?: string;
}

export interface AttentionPage extends Page<AttentionEntry> {
  /** How many entries wait, by kind. Each is counted up to 1,000. */
  counts: Record<string, number>;
}

@Controller('v1/attention')
export class AttentionController {
  constructor(private readonly attention: Attention) {}

  @Get()
  @Endpoint({
    summary: 'List all that waits for a person, newest first',
    description: 'An entry leaves when its cause is gone, or when it is dismissed.',
    access: ROLES,
    query: AttentionQuery,
    answer: 'AttentionPage',
  })
  async list(@CurrentCaller() { tenantId }: Caller, @QueryInput() query: AttentionQuery): Promise<AttentionPage> {
    const entries = await this.attention.list(tenantId, query.kind, rowsFor(query), idCursor(query));
    return { ...pageOf(entries, query, ({ id }) => id), counts: await this.attention.counts(tenantId) };
  }

  @Post(':id/dismiss')
  @Endpoint({ summary: 'Take an entry off the list', access: ROLES, repeatable: true, answer: 'AttentionEntry' })
  dismiss(@CurrentCaller() caller: Caller, @IdParam('entry') id: string): Promise<AttentionEntry> {
    return this.attention.dismiss(caller, id);
  }
}
