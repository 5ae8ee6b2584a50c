import { Controller, Get, Req } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { ACCOUNTANTS, Endpoint } from '../../http/endpoint.js';
import { QueryInput } from '../../http/input/input.js';
import { invalid } from '../../http/problem.js';
import { VerifyQuery } from '../accounting.dto.js';
import type { Link } from './chain-check.js';
import { LedgerVerifier } from './ledger-verifier.js';
import type { Verification } from './verify-ledger.js';

function earlierHead(position: number | undefined, hash: string | undefined, names: string[]): Link | undefined {
  if (position !== undefined && hash !== undefined) return { position, hash };
  if (position === undefined && hash === undefined) return undefined;
  const [missing = '', given] = position === undefined ? names : names.toReversed();
  throw invalid([{ path: missing, message: `Is required with "${given}".` }]);
}

@Controller('v1/ledger')
export class VerifyController {
  constructor(private readonly verifier: LedgerVerifier) {}

  @Get('verify')
  @Endpoint({
    summary: 'Check that no document or payment was changed or removed',
    access: ACCOUNTANTS,
    query: VerifyQuery,
    answer: 'Verification',
  })
  verify(@Req() request: FastifyRequest, @QueryInput() query: VerifyQuery): Promise<Verification> {
    const earlier = {
      documents: earlierHead(query.position, query.hash, ['position', 'hash']),
      payments: earlierHead(query.paymentPosition, query.paymentHash, ['paymentPosition', 'paymentHash']),
    };
    return this.verifier.verify(request.caller.tenantId, earlier, () => request.socket.destroyed);
  }
}
