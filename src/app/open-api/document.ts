import { AnswerSchemas } from './answer-schemas.js';
import { EXAMPLES } from './examples.js';
import { HEADER_COMPONENTS, requestHeadersOf } from './headers.js';
import { RequestSchemas } from './request-schemas.js';
import { responsesOf } from './responses.js';
import type { Route } from './route.js';
import { Components, type Schema } from './schema.js';

const INTRODUCTION = `Every sale becomes exactly one finalized, gaplessly numbered invoice, however often its request arrives.

- Money is whole minor units (\`…Cents\`). Errors are RFC 9457 problems, told apart by their \`code\`.
- Lists are \`{data, nextCursor}\`. Pass \`nextCursor\` as \`cursor\` until it is \`null\`.
- The schemas show the clean form of a request. Numbers as text, \`02.05.2026\` and the like are understood too. Unknown fields are refused.
- Give a sale's own id as \`idempotencyKey\`, and send the same key on every retry. Keys never expire.`;

/** A route's tag is the first of these that its path matches. They are shown in this order too. */
const TAGS: [name: string, paths: RegExp, description: string][] = [
  [
    'Invoices',
    /^\/v1\/(invoice-totals|overview|suggestions|invoices(\/(batch|preview|\{id\}(\/(pdf|xml|links.*))?))?$)/,
    'Issue, find and download documents.',
  ],
  ['Corrections', /cancellation|credit-notes|replacement/, 'A document never changes. A new one corrects it.'],
  ['Payments', /^\/v1\/invoices.*payments/, 'Money received, paid back or written off.'],
  ['Retries', /^\/v1\/(idempotency-keys|operations)/, 'What became of a key, and work in the background.'],
  [
    'Getting paid',
    /reminders|^\/v1\/(bank-|direct-debit|schedules)/,
    'Bank statements, reminders, direct debit and recurring invoices.',
  ],
  ['Sources', /^\/v1\/(stripe|shopify|woocommerce)/, 'Invoices, credit notes and payments from shops and Stripe.'],
  ['VAT', /^\/v1\/vat-/, 'Rates, and the confirmation of VAT IDs.'],
  ['Attention', /^\/v1\/attention/, 'All that waits for a person.'],
  ['People', /^\/v1\/(users|session|setup|invit|password)/, 'Who may sign in to the console.'],
  ['Accounting', /^\/v1\/(reports|exports|periods|ledger)/, 'Reports, exports, closing and verification.'],
  ['Delivery', /send$|^\/v1\/webhook-endpoints/, 'Mail to recipients, and webhooks to you.'],
  ['Tenant', /^\/v1\/(?!tenants|metrics)/, 'Settings, API keys, number series and their log.'],
  ['Operator', /./, 'Tenants, health and metrics.'],
];

const SECURITY_SCHEMES = {
  apiKey: { type: 'http', scheme: 'bearer', description: "A tenant's key: `admin`, `issuer` or `accountant`." },
  session: { type: 'apiKey', in: 'cookie', name: 'einmal_session', description: 'A person who has signed in.' },
  operatorKey: { type: 'http', scheme: 'bearer', description: '`OPERATOR_KEY`. It reads no invoices.' },
};

const UPLOAD = {
  required: true,
  content: { 'application/octet-stream': { schema: { type: 'string', format: 'binary' } } },
};

export function documentOf(routes: Route[], version: string): Schema {
  const components = new Components();
  const requests = new RequestSchemas(components);
  const answerNames = routes.flatMap(({ answer }) => answer ?? []);
  const answers = new AnswerSchemas(components, answerNames);
  const paths: Record<string, Schema> = {};
  for (const route of routes) {
    (paths[route.path] ??= {})[route.method] = {
      ...operationOf(route, requests),
      responses: responsesOf(route, answers),
    };
  }
  const examples = Object.fromEntries(Object.entries(EXAMPLES.problems).map(([code, value]) => [code, { value }]));
  return {
    openapi: '3.1.0',
    info: { title: 'einmal', version, description: INTRODUCTION },
    tags: TAGS.map(([name, , description]) => ({ name, description })),
    paths,
    components: { schemas: components.schemas, ...HEADER_COMPONENTS, examples, securitySchemes: SECURITY_SCHEMES },
  };
}

function operationOf(route: Route, requests: RequestSchemas): Schema {
  const { summary, operationId, access, query, body } = route;
  const roles = [access, route.alsoOperator ? ['operator'] : []].flat();
  const example = EXAMPLES.routes[route.name];
  const content = body && { schema: requests.ofBody(body, route.method === 'patch'), example: example?.body };
  return {
    operationId,
    summary,
    description: [route.description, accessText(access), route.alsoOperator && 'The operator key works too.']
      .filter(Boolean)
      .join('\n\n'),
    tags: [TAGS.find(([, paths]) => paths.test(route.path))?.[0]],
    security: [
      ...(typeof access === 'string' ? [] : [{ apiKey: [] }, { session: [] }]),
      ...(roles.includes('operator') ? [{ operatorKey: [] }] : []),
    ],
    'x-roles': roles,
    'x-repeatable': route.repeatable || route.isBatch,
    parameters: [
      ...route.pathParameters.map((name) => ({
        name,
        in: 'path',
        required: true,
        description: route.path.startsWith('/v1/invoices/') ? "The document's id, or its number." : undefined,
        schema: { type: 'string' },
        example: example?.path?.[name],
      })),
      ...(query ? requests.parametersOf(query) : []),
      ...requestHeadersOf(route),
    ],
    requestBody: route.upload ? UPLOAD : content && { required: true, content: { 'application/json': content } },
  };
}

function accessText(access: Route['access']): string {
  if (typeof access !== 'string') return `Roles: ${access.map((role) => `\`${role}\``).join(', ')}.`;
  return access === 'public' ? 'Needs no API key.' : 'Needs the operator key.';
}
