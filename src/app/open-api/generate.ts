// A step of `npm run build`: writes the OpenAPI document, and from it the client's types. The service never loads it.
import 'reflect-metadata';
import { readFileSync, writeFileSync } from 'node:fs';
import openApiTypes, { astToString } from 'openapi-typescript';
import { DOCUMENT_FILE } from '../open-api.js';
import { documentOf } from './document.js';
import { findRoutes, type Route } from './route.js';

const { version } = JSON.parse(readFileSync('package.json', 'utf8')) as { version: string };
const routes = await findRoutes();
const json = JSON.stringify(documentOf(routes, version));
writeFileSync(DOCUMENT_FILE, json);

const namesOf = (test: (route: Route) => unknown) => JSON.stringify(routes.filter(test).map(({ name }) => name));
const types = await openApiTypes(JSON.parse(json), { defaultNonNullable: false, emptyObjectsUnknown: true });
writeFileSync(
  'src/client/api.generated.ts',
  `${astToString(types)}
export const KEYED_ROUTES = ${namesOf(({ keyed }) => keyed)} as const;
export const REPEATABLE_ROUTES = ${namesOf(({ repeatable }) => repeatable)} as const;
`,
);
