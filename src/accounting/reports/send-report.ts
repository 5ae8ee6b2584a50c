import type { FastifyReply } from 'fastify';
import type { Dto } from '../../http/input/field.js';
import { ACCOUNTANTS, type EndpointSpec } from '../../http/endpoint.js';
import { ReportQuery } from '../accounting.dto.js';
import { fileStem, MEDIA_TYPES, sendDownload } from '../download.js';
import type { Scope } from '../selection/scope.js';
import { reportToCsv } from '../tables/csv.js';
import { toJson } from '../tables/json.js';
import type { Table } from '../tables/table.js';
import { toXlsx } from '../tables/xlsx.js';

export interface ReportAnswer {
  /** Of `open-items`. */
  asOf?: string;
  /** The ends of the ledger's chains when the report began. Nothing later is in it. */
  head: Scope['head'];
  data: Record<string, string | number | boolean | null>[];
  /** Of all rows, also those that `limit` leaves out. */
  count: number;
  totals: Record<string, number>;
}

export function reportEndpoint(summary: string, query: Dto = ReportQuery, answer = 'ReportAnswer'): EndpointSpec {
  return { summary, access: ACCOUNTANTS, query, answer, files: ['text/csv', MEDIA_TYPES.xlsx] };
}

/** Answers with a table in the format that was asked for. `facts` go into the JSON form, and into a file's name. */
export function sendReport<Row>(
  reply: FastifyReply,
  scope: Scope,
  { format = 'json', limit }: ReportQuery,
  table: Table<Row>,
  facts: Record<string, string> = {},
): Promise<void> {
  const writers = {
    json: () => toJson(table, { ...facts, head: scope.head, ...table.facts }, limit),
    csv: () => reportToCsv(table),
    xlsx: () => toXlsx(table),
  };
  const report = reply.request.routeOptions.url?.split('/').at(-1) ?? 'report';
  const name = `${[fileStem(report, scope.selection), ...Object.values(facts)].join('_')}.${format}`;
  return sendDownload(reply, scope, { name, type: format, content: writers[format]() });
}
