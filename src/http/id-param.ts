import { createParamDecorator } from '@nestjs/common';
import { isUUID } from 'class-validator';
import { requestOf } from './caller.js';
import { notFound } from './problem.js';

/** The route's `:id`. What is not a UUID names no `what`, and would make PostgreSQL fail. */
export const IdParam = createParamDecorator((what: string, context) => {
  const { id } = requestOf(context).params as { id: string };
  if (!isUUID(id, 'loose')) throw notFound(what);
  return id.toLowerCase();
});
