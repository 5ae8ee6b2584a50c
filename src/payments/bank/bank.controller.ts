import { Controller, Get, Post, Req, Res } from '@nestjs/common';
import { IsOptional, MaxLength } from 'class-validator';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Attention } from '../../attention/attention.js';
import { KeyedRequests } from '../../books/keyed/keyed-requests.js';
import { CurrentCaller, type Caller } from '../../http/caller.js';
import { Endpoint, ISSUERS, ROLES } from '../../http/endpoint.js';
import { IdParam } from '../../http/id-param.js';
import { Field } from '../../http/input/field.js';
import { QueryInput } from '../../http/input/input.js';
import { choice, identifier } from '../../http/input/text-forms.js';
import { idCursor, pageOf, PageQuery, rowsFor, type Page } from '../../http/page.js';
import { MIB } from '../../http/server.js';
import type { IdempotencyFlags } from '../../idempotency/replies.js';
import { answerOf, BankTransactions, type BankTransaction } from './bank-transactions.js';
import { BANK_TRANSACTION } from './bank-matter.js';
import { IGNORE, MATCH, UNMATCH } from './by-hand.actions.js';
import { STATUSES, type BankStatus } from './matching/verdict.js';
import { StatementImport, type StatementAnswer } from './statement-import.js';

class StatementQuery {
  @Field(identifier, 'Names the account, where the file does not.') @IsOptional() @MaxLength(64) account?: string;
}

class TransactionsQuery extends PageQuery {
  @Field(choice(STATUSES)) @IsOptional() status?: BankStatus;
}

export interface BankTransactionPage extends Page<BankTransaction> {}
export interface BankTransactionAnswer extends BankTransaction, IdempotencyFlags {}

const BY_HAND = { access: ISSUERS, keyed: 'optional', status: 201, answer: 'BankTransactionAnswer' } as const;

@Controller('v1')
export class BankController {
  constructor(
    private readonly statements: StatementImport,
    private readonly transactions: BankTransactions,
    private readonly keyed: KeyedRequests,
    attention: Attention,
  ) {
    keyed.register(MATCH, UNMATCH, IGNORE);
    attention.onDismiss.set(BANK_TRANSACTION, (caller, { key }) =>
      keyed.run(IGNORE, caller, {}, { keys: [], rejectsReplay: false, prefersAsync: false }, key),
    );
  }

  @Post('bank-statements')
  @Endpoint({
    summary: 'Import a bank statement, and book what is certain',
    description: "The body is the file: camt, a ZIP of them, MT940 or a bank's CSV. Overlapping files import once.",
    access: ISSUERS,
    upload: true,
    query: StatementQuery,
    bodyLimit: 32 * MIB,
    repeatable: true,
    answer: 'StatementAnswer',
    problems: { 413: ['STATEMENT_TOO_LARGE'], 422: ['STATEMENT_UNREADABLE'] },
  })
  upload(@Req() { caller, body }: FastifyRequest, @QueryInput() { account }: StatementQuery): Promise<StatementAnswer> {
    return this.statements.run(caller, Buffer.isBuffer(body) ? body : Buffer.alloc(0), account);
  }

  @Get('bank-transactions')
  @Endpoint({
    summary: 'List bank transactions, newest first',
    access: ROLES,
    query: TransactionsQuery,
    answer: 'BankTransactionPage',
  })
  async list(@CurrentCaller() caller: Caller, @QueryInput() query: TransactionsQuery): Promise<BankTransactionPage> {
    const cursor = idCursor(query);
    const last = cursor ? await this.transactions.get(caller.tenantId, cursor) : undefined;
    const statuses = query.status ? [query.status] : STATUSES;
    const rows = await this.transactions.page(caller.tenantId, statuses, 'DESC', rowsFor(query), last);
    return pageOf(rows.map(answerOf), query, ({ id }) => id);
  }

  @Get('bank-transactions/:id')
  @Endpoint({ summary: 'Read a bank transaction', access: ROLES, answer: 'BankTransaction' })
  async read(@CurrentCaller() caller: Caller, @IdParam('bank transaction') id: string): Promise<BankTransaction> {
    return answerOf(await this.transactions.get(caller.tenantId, id));
  }

  @Post('bank-transactions/:id/match')
  @Endpoint({
    ...BY_HAND,
    summary: 'Book a bank transaction on one or more invoices',
    body: MATCH.dto,
    problems: { 409: ['ALREADY_MATCHED'], 422: ['RULE_VIOLATION'] },
  })
  match(@Res() reply: FastifyReply): Promise<void> {
    return this.keyed.answer(reply, MATCH);
  }

  @Post('bank-transactions/:id/unmatch')
  @Endpoint({ ...BY_HAND, summary: 'Book the reverse of what a bank transaction has booked', body: UNMATCH.dto })
  unmatch(@Res() reply: FastifyReply): Promise<void> {
    return this.keyed.answer(reply, UNMATCH);
  }

  @Post('bank-transactions/:id/ignore')
  @Endpoint({
    ...BY_HAND,
    summary: 'Say that a bank transaction belongs to no invoice',
    body: IGNORE.dto,
    problems: { 409: ['ALREADY_MATCHED'] },
  })
  ignore(@Res() reply: FastifyReply): Promise<void> {
    return this.keyed.answer(reply, IGNORE);
  }
}
