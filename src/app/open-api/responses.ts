import { STATUS_CODES } from 'node:http';
import type { AnswerSchemas } from './answer-schemas.js';
import { EXAMPLES } from './examples.js';
import { answerHeaders, type AnswerHeader } from './headers.js';
import { problemsOf } from './problems.js';
import type { Route } from './route.js';
import type { Schema } from './schema.js';

const KNOWN_KEY = 'The key or an alias was known, and this is what it stands for. Check `idempotencyMismatch`.';
const QUEUED = 'With `Prefer: respond-async`: the request is stored and its key reserved.';

export function responsesOf(route: Route, answers: AnswerSchemas): Record<number, Schema> {
  const { status = 200, answer, files = [], keyed } = route;
  const json = (type: string, example?: object) => ({ 'application/json': { schema: answers.of(type), example } });
  const first = EXAMPLES.routes[route.name]?.answer;
  const success = (description: string | undefined, example: object | undefined) => {
    const headers: AnswerHeader[] = keyed ? ['Idempotent-Replayed'] : files.length > 0 ? ['Content-Disposition'] : [];
    const content = {
      ...(answer && json(answer, example)),
      ...Object.fromEntries(files.map((type) => [type, { schema: { type: 'string', format: 'binary' } }])),
    };
    return { description, headers: answerHeaders(...headers), content: answer || files[0] ? content : undefined };
  };

  const responses: Record<number, Schema> = { [status]: success(STATUS_CODES[status], first) };
  if (keyed) {
    const headers = answerHeaders('Idempotent-Replayed', 'Preference-Applied', 'Location');
    responses[200] = success(KNOWN_KEY, first && { ...first, idempotent: true });
    responses[202] = { description: QUEUED, headers, content: json('Accepted', EXAMPLES.accepted) };
  }
  for (const [refused, codes] of problemsOf(route)) responses[refused] = problemResponse(refused, codes, answers);
  return responses;
}

function problemResponse(status: number, codes: string[], answers: AnswerSchemas): Schema {
  const mayWait = status === 429 || status === 503 || codes.some((code) => /IN_?FLIGHT/.test(code));
  const shown = codes.filter((code) => EXAMPLES.problems[code]?.status === status);
  const narrowed = { type: 'object', properties: { status: { const: status }, code: { type: 'string', enum: codes } } };
  return {
    description: codes.map((code) => `\`${code}\``).join(', '),
    headers: mayWait ? answerHeaders('Retry-After') : answerHeaders(),
    content: {
      'application/problem+json': {
        schema: { allOf: [answers.of('ProblemBody'), narrowed] },
        examples: Object.fromEntries(shown.map((code) => [code, { $ref: `#/components/examples/${code}` }])),
      },
    },
  };
}
